#include "host/startup.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>

namespace longbar {

void guard_files() {
    // A standard stream that is closed would lend its number to the next file opened, and print into that.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
    }
    std::signal(SIGXFSZ, SIG_IGN);  // a file past `ulimit -f` then fails as on a full disk
}

void end_if_reader_left() {}  // SIGPIPE has ended it, unless the user ignores that signal

void restart_with_short_spins(char** argv) {
    if (std::getenv("GOMP_SPINCOUNT") != nullptr || std::getenv("OMP_WAIT_POLICY") != nullptr) return;
    std::error_code unknown;
    const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", unknown);
    if (!unknown && setenv("GOMP_SPINCOUNT", "2000", 0) == 0) execv(program.c_str(), argv);
}

}  // namespace longbar
