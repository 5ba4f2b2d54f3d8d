#include <fcntl.h>
#include <io.h>

#include <array>
#include <cerrno>
#include <memory>

#include "host/os.hpp"
#include "host/paths.hpp"

namespace longbar {

std::filesystem::path native_path(std::string_view path) {
    std::wstring wide(path.size(), L'\0');
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, path.data(), path.size(), wide.data(), wide.size()));
    return wide;
}

namespace os {

namespace {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

void set_errno() {
    switch (const DWORD error = GetLastError()) {
        case ERROR_SHARING_VIOLATION:
        case ERROR_LOCK_VIOLATION: errno = EBUSY; break;
        case ERROR_INVALID_NAME: errno = EINVAL; break;
        default: {
            const std::error_condition known = std::system_category().default_error_condition(static_cast<int>(error));
            errno = known.category() == std::generic_category() ? known.value() : EIO;
        }
    }
}

// Unlike the C library's, these handles let the file be renamed or removed while it is open.
Handle open_handle(const std::filesystem::path& path, DWORD access, DWORD creation, DWORD flags = 0) {
    constexpr DWORD kShared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    HANDLE file = CreateFileW(path.c_str(), access, kShared, nullptr, creation, flags, nullptr);
    if (file != INVALID_HANDLE_VALUE) return {file, CloseHandle};
    set_errno();
    if (std::error_code ignored; errno == EACCES && std::filesystem::is_directory(path, ignored)) errno = EISDIR;
    return {nullptr, CloseHandle};
}

int descriptor_of(Handle file) {
    return file ? _open_osfhandle(reinterpret_cast<std::intptr_t>(file.release()), _O_BINARY | _O_NOINHERIT) : -1;
}

std::FILE* stream_of(Handle file, const char* mode) {
    return file ? _fdopen(descriptor_of(std::move(file)), mode) : nullptr;
}

bool are_one_file(const Handle& first, const Handle& second) {
    BY_HANDLE_FILE_INFORMATION one{};
    BY_HANDLE_FILE_INFORMATION other{};
    return GetFileInformationByHandle(first.get(), &one) != 0 &&
           GetFileInformationByHandle(second.get(), &other) != 0 && one.nFileIndexHigh == other.nFileIndexHigh &&
           one.nFileIndexLow == other.nFileIndexLow;
}

}  // namespace

std::FILE* open_to_read(const std::string& path) {
    return stream_of(open_handle(native_path(path), GENERIC_READ, OPEN_EXISTING), "rb");
}

std::FILE* open_to_write(const std::string& path) {
    const DWORD creation = is_special(path) ? OPEN_EXISTING : CREATE_ALWAYS;
    return stream_of(open_handle(native_path(path), GENERIC_WRITE, creation), "wb");
}

// tmpfile() wants the root of the drive, which is an administrator's.
std::FILE* open_temporary() {
    std::error_code error;
    std::array<wchar_t, MAX_PATH> name{};
    if (GetTempFileNameW(std::filesystem::temp_directory_path(error).c_str(), L"bar", 0, name.data()) == 0) {
        set_errno();
        return nullptr;
    }
    return stream_of(open_handle(name.data(), GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING, FILE_FLAG_DELETE_ON_CLOSE),
                     "w+b");
}

bool exists(const std::string& path) {
    return GetFileAttributesW(native_path(path).c_str()) != INVALID_FILE_ATTRIBUTES;
}

// It fails too for a file that a spreadsheet has open.
bool may_write(const std::string& path) {
    return is_special(path) || open_handle(native_path(path), GENERIC_WRITE, OPEN_EXISTING) != nullptr;
}

// A named pipe is told by its name, since to open one uses it up.
bool is_special(const std::string& path) {
    std::error_code ignored;
    if (std::filesystem::absolute(native_path(path), ignored).native().starts_with(LR"(\\.\)")) return true;
    const Handle file = open_handle(native_path(path), 0, OPEN_EXISTING);
    return file && GetFileType(file.get()) != FILE_TYPE_DISK;
}

std::string comparable_name(const std::string& path) {
    std::wstring name = native_path(path).make_preferred();
    CharLowerBuffW(name.data(), name.size());
    return std::filesystem::path(name).string();
}

// A lock keeps others from the bytes that it covers, so it is on one far past the end.
int hold(const std::string& path) {
    Handle file = open_handle(native_path(path), GENERIC_WRITE, OPEN_ALWAYS, FILE_FLAG_OPEN_REPARSE_POINT);
    if (!file) return -1;
    const bool held = LockFile(file.get(), 0, 1U << 30, 1, 0) == 0 && GetLastError() == ERROR_LOCK_VIOLATION;
    if (!held && are_one_file(file, open_handle(native_path(path), 0, OPEN_EXISTING))) {
        return descriptor_of(std::move(file));
    }
    errno = EBUSY;
    return -1;
}

// A virus scanner or the indexer may have either file open for a moment.
bool put_in_place(int held, const std::string& path, const std::string& destination) {
    constexpr int kTries = 20;
    if (_commit(held) != 0) return false;
    for (int tries = 0; tries < kTries; ++tries) {
        if (MoveFileExW(native_path(path).c_str(), native_path(destination).c_str(), MOVEFILE_REPLACE_EXISTING) != 0) {
            return true;
        }
        set_errno();
        if (errno != EACCES && errno != EBUSY) break;
        Sleep(50);
    }
    return false;
}

}  // namespace os

}  // namespace longbar
