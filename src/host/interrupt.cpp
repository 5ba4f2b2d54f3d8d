#include "host/interrupt.hpp"

#include <unistd.h>

#include <atomic>
#include <ctime>
#include <string_view>
#include <tuple>

#include "host/os.hpp"
#include "host/terminal.hpp"

namespace longbar {

namespace {

std::atomic<bool> stop_asked = false;
std::atomic<std::time_t> first_asked = 0;

// A terminal and a wrapper such as `timeout` may each pass one Ctrl-C on, so a quick repeat is the same request.
bool ends_now() {
    if (!stop_asked.exchange(true)) first_asked = std::time(nullptr);
    if (std::time(nullptr) - first_asked < 2) return false;
    constexpr std::string_view kShowCursor = "\x1b[0m\x1b[?25h\n";
    if (output_is_terminal()) std::ignore = write(STDOUT_FILENO, kShowCursor.data(), kShowCursor.size());
    return true;
}

}  // namespace

void catch_interrupts() { os::on_interrupts(ends_now); }

bool interrupted() { return stop_asked; }

}  // namespace longbar
