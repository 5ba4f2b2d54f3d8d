#include "host/startup.hpp"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>
#include <initializer_list>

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

}  // namespace

void guard_files() {
    static const ModernConsole console;
    for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    // A console would get each byte on its own: slowly, and with letters in pieces.
    std::setvbuf(stdout, nullptr, _IOFBF, 1 << 16);
    std::setvbuf(stderr, nullptr, _IONBF, 0);  // Windows would hold it back when it is redirected
}

void restart_with_short_spins(char** /*argv*/) {}  // the Windows program has no OpenMP

}  // namespace longbar
