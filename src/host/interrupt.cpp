#include "host/interrupt.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <ctime>
#include <string_view>
#include <tuple>

namespace longbar {

namespace {

std::atomic<bool> stop_asked = false;
std::atomic<std::time_t> first_asked = 0;

// A terminal and a wrapper such as `timeout` may each pass one Ctrl-C on, so a quick repeat is the same request.
void on_signal(int number) {
    if (!stop_asked.exchange(true)) first_asked = std::time(nullptr);
    if (std::time(nullptr) - first_asked < 2) return;
    constexpr std::string_view kShowCursor = "\x1b[0m\x1b[?25h\n";
    if (isatty(STDOUT_FILENO) != 0) std::ignore = write(STDOUT_FILENO, kShowCursor.data(), kShowCursor.size());
    std::signal(number, SIG_DFL);
    std::raise(number);
}

}  // namespace

void catch_interrupts() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(number, on_signal) == SIG_IGN && number == SIGHUP) std::signal(number, SIG_IGN);  // nohup
    }
}

bool interrupted() { return stop_asked; }

}  // namespace longbar
