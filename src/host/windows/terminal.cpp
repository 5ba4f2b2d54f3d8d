#include "host/terminal.hpp"

#include <conio.h>
#include <windows.h>

namespace longbar {

namespace {

// Not isatty(), which takes NUL for a terminal.
bool is_console(DWORD stream) {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(stream), &mode) != 0;
}

}  // namespace

bool output_is_terminal() { return is_console(STD_OUTPUT_HANDLE); }

bool errors_go_to_terminal() { return is_console(STD_ERROR_HANDLE); }

int terminal_rows() {
    CONSOLE_SCREEN_BUFFER_INFO screen{};
    if (GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &screen) == 0) return 24;
    return screen.srWindow.Bottom - screen.srWindow.Top + 1;
}

// The console echoes only while a line is being read, so there is no mode to change.
KeyReader::KeyReader() {
    if (is_console(STD_INPUT_HANDLE)) restore_ = [] { FlushConsoleInputBuffer(GetStdHandle(STD_INPUT_HANDLE)); };
}

KeyReader::~KeyReader() {
    if (active()) restore_();
}

std::optional<char> KeyReader::next() const {
    while (active() && _kbhit() != 0) {
        const int key = _getch();
        if (key != 0 && key != 0xE0) return static_cast<char>(key);
        _getch();  // the second half of an arrow or the like: Page Down's is a Q
    }
    return std::nullopt;
}

}  // namespace longbar
