#include "host/terminal.hpp"

#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

namespace longbar {

bool output_is_terminal() { return isatty(STDOUT_FILENO) != 0; }

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

int terminal_rows() {
    winsize size{};
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 ? size.ws_row : 24;
}

KeyReader::KeyReader() {
    termios input{};
    if (tcgetpgrp(STDIN_FILENO) != getpgrp() || tcgetattr(STDIN_FILENO, &input) != 0) return;
    restore_ = [input] { tcsetattr(STDIN_FILENO, TCSAFLUSH, &input); };
    input.c_lflag &= ~(ICANON | ECHO);
    input.c_cc[VMIN] = 0;
    input.c_cc[VTIME] = 0;
    input.c_cc[VSUSP] = _POSIX_VDISABLE;  // Ctrl-Z would leave the shell without its cursor
    tcsetattr(STDIN_FILENO, TCSANOW, &input);
}

KeyReader::~KeyReader() {
    if (active()) restore_();
}

std::optional<char> KeyReader::next() const {
    char key = 0;
    return active() && read(STDIN_FILENO, &key, 1) == 1 ? std::optional(key) : std::nullopt;
}

}  // namespace longbar
