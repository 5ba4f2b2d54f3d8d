#include "host/startup.hpp"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <optional>

namespace longbar {

namespace {

// While it lasts, the console shows UTF-8 and obeys escape codes. It is the shell's too, so it is put back.
class ModernConsole {
public:
    ModernConsole() {
        SetConsoleOutputCP(CP_UTF8);
        for (const DWORD stream : {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
            if (GetConsoleMode(GetStdHandle(stream), &mode_) == 0) continue;
            screen_ = GetStdHandle(stream);
            SetConsoleMode(screen_, mode_ | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
            break;
        }
    }

    ~ModernConsole() {
        SetConsoleOutputCP(code_page_);
        if (screen_ != nullptr) SetConsoleMode(screen_, mode_);
    }

private:
    UINT code_page_ = GetConsoleOutputCP();
    HANDLE screen_ = nullptr;
    DWORD mode_ = 0;
};

std::optional<ModernConsole> modern_console;

}  // namespace

void guard_files() {
    modern_console.emplace();
    for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    // A console would get each byte on its own: slowly, and with letters in pieces.
    std::setvbuf(stdout, nullptr, _IOFBF, 1 << 16);
    std::setvbuf(stderr, nullptr, _IONBF, 0);  // Windows would hold it back when it is redirected
}

// errno says only "Invalid argument" for most of these.
void end_if_reader_left() {
    constexpr int kBrokenPipeStatus = 128 + 13;
    const DWORD cause = _doserrno;
    if (cause != ERROR_NO_DATA && cause != ERROR_BROKEN_PIPE && cause != ERROR_PIPE_NOT_CONNECTED) return;
    modern_console.reset();
    std::_Exit(kBrokenPipeStatus);  // other threads may still be at work
}

void restart_with_short_spins(char** /*argv*/) {}  // the Windows program has no OpenMP

}  // namespace longbar
