#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "host/os.hpp"

namespace longbar::os {

void on_interrupts(bool (*ends_now)()) {
    static bool (*ends)() = nullptr;
    ends = ends_now;
    const auto on_signal = [](int number) {
        if (!ends()) return;
        std::signal(number, SIG_DFL);
        std::raise(number);
    };
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(number, on_signal) == SIG_IGN && number == SIGHUP) std::signal(number, SIG_IGN);  // nohup
    }
}

int copy_of_standard_error() { return fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1); }

int spawn_shell(uv_loop_t& loop, uv_process_t& process, uv_process_options_t options, std::string command,
                std::function<void()>& kill) {
    std::string shell = "sh";
    std::string flag = "-c";
    std::array<char*, 4> arguments{shell.data(), flag.data(), command.data(), nullptr};
    options.file = "/bin/sh";
    options.args = arguments.data();
    options.flags = UV_PROCESS_DETACHED;  // a process group of its own
    if (const int error = uv_spawn(&loop, &process, &options); error != 0) return error;
    kill = [group = process.pid] { uv_kill(-group, SIGKILL); };
    return 0;
}

}  // namespace longbar::os
