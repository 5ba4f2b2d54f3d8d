#include "host/desktop.hpp"

#include <windows.h>
// These need windows.h first.
#include <shellapi.h>

#include <array>

#include "host/paths.hpp"
#include "host/terminal.hpp"

namespace longbar {

bool has_own_console() {
    std::array<DWORD, 2> programs{};
    return output_is_terminal() && GetConsoleProcessList(programs.data(), programs.size()) == 1;
}

// Always at one path, since a browser may keep a file's stored data under its path.
Status show_on_desktop(const std::string& name, const std::function<Status(const std::string&)>& write) {
    const wchar_t* local = _wgetenv(L"LOCALAPPDATA");
    if (local == nullptr) return fail("LOCALAPPDATA is not set; expected the folder for {}", name);
    const std::filesystem::path file = std::filesystem::path(local) / "Longbar" / native_path(name);
    std::error_code told_by_write;
    std::filesystem::create_directories(file.parent_path(), told_by_write);
    LONGBAR_CHECK(write(file.string()));
    SHELLEXECUTEINFOW request{.cbSize = sizeof request,
                              .fMask = SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI,
                              .lpFile = file.c_str(),
                              .nShow = SW_SHOWNORMAL};
    if (ShellExecuteExW(&request) == 0) return fail("{}: no program opens it; open it in a browser", file.string());
    return {};
}

}  // namespace longbar
