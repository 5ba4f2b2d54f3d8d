#include <fcntl.h>
#include <io.h>

#include <array>
#include <memory>
#include <utility>

#include "host/os.hpp"
#include "host/paths.hpp"

namespace longbar::os {

namespace {

bool (*interrupt_ends)() = nullptr;

// On a thread of its own. When the window is closed, the program ends as this returns, or after five seconds.
BOOL WINAPI on_console_event(DWORD event) {
    if (interrupt_ends()) return FALSE;
    if (event == CTRL_CLOSE_EVENT) Sleep(INFINITE);
    return TRUE;
}

}  // namespace

void on_interrupts(bool (*ends_now)()) {
    if (std::exchange(interrupt_ends, ends_now) == nullptr) SetConsoleCtrlHandler(on_console_event, TRUE);
}

// Not descriptor 2: Python has another C library than its modules, and ours does not see it redirect the stream.
int copy_of_standard_error() {
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    HANDLE self = GetCurrentProcess();
    if (errors == INVALID_HANDLE_VALUE) return -1;
    if (DuplicateHandle(self, errors, self, &errors, 0, FALSE, DUPLICATE_SAME_ACCESS) == 0) return -1;
    const int copy = _open_osfhandle(reinterpret_cast<std::intptr_t>(errors), _O_NOINHERIT);
    if (copy < 0) CloseHandle(errors);
    return copy;
}

int spawn_shell(uv_loop_t& loop, uv_process_t& process, uv_process_options_t options, std::string command,
                std::function<void()>& kill) {
    std::array<wchar_t, MAX_PATH> folder{};
    GetSystemDirectoryW(folder.data(), folder.size());
    const std::string shell = (std::filesystem::path(folder.data()) / "cmd.exe").string();
    std::string line = "cmd.exe /d /s /c \"" + std::move(command) + "\"";
    std::array<char*, 2> arguments{line.data(), nullptr};
    options.file = shell.c_str();
    options.args = arguments.data();
    options.flags = UV_PROCESS_WINDOWS_VERBATIM_ARGUMENTS | UV_PROCESS_WINDOWS_HIDE;

    SetConsoleCtrlHandler(nullptr, TRUE);  // a child inherits this deafness to Ctrl-C
    const int error = uv_spawn(&loop, &process, &options);
    SetConsoleCtrlHandler(nullptr, FALSE);
    if (error != 0) return error;

    // All that it starts joins its job, and ends with the job's handle, even if we are killed.
    std::shared_ptr<void> job(CreateJobObjectW(nullptr, nullptr), CloseHandle);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{
        .BasicLimitInformation = {.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE}};
    SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job.get(), process.process_handle);
    kill = [job = std::move(job)] { TerminateJobObject(job.get(), 1); };
    return 0;
}

}  // namespace longbar::os
