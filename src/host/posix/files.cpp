#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "core/text.hpp"
#include "host/os.hpp"
#include "host/paths.hpp"

namespace longbar {

std::filesystem::path native_path(std::string_view path) { return path; }

namespace os {

namespace {

// False if another writer holds the file, or has just renamed it. A file system without locks holds nothing.
bool claim(int file, const std::string& path) {
    if (flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
    struct stat opened{};
    struct stat named{};
    return fstat(file, &opened) == 0 && lstat(path.c_str(), &named) == 0 && opened.st_ino == named.st_ino;
}

}  // namespace

std::FILE* open_to_read(const std::string& path) { return std::fopen(path.c_str(), "rbe"); }

std::FILE* open_to_write(const std::string& path) { return std::fopen(path.c_str(), "wbe"); }

std::FILE* open_temporary() { return std::tmpfile(); }

bool exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

bool may_write(const std::string& path) { return access(path.c_str(), W_OK) == 0; }

bool is_special(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_other(path, ignored);
}

std::string comparable_name(const std::string& path) {
#ifdef __APPLE__
    return lower_case(path);
#else
    return path;
#endif
}

int hold(const std::string& path) {
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0666);
    if (file < 0 || claim(file, path)) return file;
    close(file);
    errno = EBUSY;
    return -1;
}

bool put_in_place(int held, const std::string& path, const std::string& destination) {
    if (fsync(held) != 0) return false;
    if (struct stat earlier{}; stat(destination.c_str(), &earlier) == 0) fchmod(held, earlier.st_mode & ACCESSPERMS);
    return std::rename(path.c_str(), destination.c_str()) == 0;
}

}  // namespace os

}  // namespace longbar
