#include "host/files.hpp"

#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#include "core/text.hpp"

namespace longbar {

namespace {

namespace fs = std::filesystem;

tl::unexpected<Error> cannot(std::string_view action, const std::string& path, int error = errno) {
    return fail("{}: cannot {} it: {}", path, action, std::strerror(error));
}

// A device or a pipe, such as /dev/null, is written in place: a rename would replace it.
bool is_special(const std::string& path) {
    std::error_code ignored;
    return fs::is_other(path, ignored);
}

std::string through_links(const std::string& path) {
    std::error_code error;
    const fs::path real = fs::canonical(path, error);
    return error ? path : real.string();
}

Status write_in_place(const std::string& path, const std::string& shown_path, std::string_view bytes) {
    std::FILE* file = std::fopen(path.c_str(), "wb");
    if (file == nullptr) return cannot("write", shown_path);
    const bool written = bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    const int error = errno;
    if (std::fclose(file) != 0 || !written) return cannot("write", shown_path, written ? errno : error);
    return {};
}

constexpr std::string_view kGzipMagic = "\x1F\x8B";
constexpr std::size_t kBlockBytes = kMegabyte / 16;

tl::unexpected<Error> too_large(const std::string& path, std::size_t max_bytes) {
    return fail("{}: larger than the limit of {} MB", path, max_bytes / kMegabyte);
}

// Not by gzread, which can miss that a file is cut off. Members that follow one another are joined.
Result<std::string> inflated(const std::string& path, std::string& packed, std::size_t max_bytes) {
    constexpr int kGzipWindow = 16 + MAX_WBITS;
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(packed.data()), .avail_in = static_cast<uInt>(packed.size())};
    if (inflateInit2(&stream, kGzipWindow) != Z_OK) return cannot("read", path, ENOMEM);
    const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
    std::string bytes;
    std::string block(kBlockBytes, '\0');
    while (true) {
        stream.next_out = reinterpret_cast<Bytef*>(block.data());
        stream.avail_out = kBlockBytes;
        const int status = inflate(&stream, Z_NO_FLUSH);
        if (bytes.size() + kBlockBytes - stream.avail_out > max_bytes) return too_large(path, max_bytes);
        bytes.append(block, 0, kBlockBytes - stream.avail_out);
        if (status == Z_STREAM_END) {
            if (stream.avail_in == 0 || *stream.next_in != kGzipMagic[0]) return bytes;
            inflateReset(&stream);
        } else if (status != Z_OK) {
            return fail("{}: its gzip data is {}", path, status == Z_BUF_ERROR ? "cut off" : "damaged");
        }
    }
}

}  // namespace

Result<std::string> read_file(const std::string& path, std::size_t max_bytes) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
        path == "-" ? fdopen(dup(STDIN_FILENO), "rb") : std::fopen(path.c_str(), "rb"), std::fclose);
    if (!file) return cannot("read", path);
    std::string bytes;
    std::string block(kBlockBytes, '\0');
    while (std::feof(file.get()) == 0) {
        const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
        if (std::ferror(file.get()) != 0) return cannot("read", path);
        if (bytes.size() + count > max_bytes) return too_large(path, max_bytes);
        bytes.append(block, 0, count);
    }
    if (bytes.starts_with(kGzipMagic)) return inflated(path, bytes, max_bytes);
    return bytes;
}

Status write_file(const std::string& path, std::string_view bytes) {
    if (is_special(path)) return write_in_place(path, path, bytes);
    PendingFile pending(path);
    LONGBAR_CHECK(write_in_place(pending.path(), path, bytes));
    return pending.commit();
}

Status check_writable(const std::string& path) {
    if (path.empty()) return {};
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) return cannot("write", path, EISDIR);
    if (file_exists(path) && access(path.c_str(), W_OK) != 0) return cannot("write", path);
    if (is_special(path)) return {};
    return write_in_place(PendingFile(path).path(), path, "probe");
}

PendingFile::PendingFile(const std::string& destination)
    : destination_(destination), temporary_(fmt::format("{}.{}.part", through_links(destination), getpid())) {}

PendingFile::~PendingFile() { unlink(temporary_.c_str()); }

Status PendingFile::commit() {
    const int file = open(temporary_.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) return cannot("write", destination_);
    const int error = fsync(file) == 0 ? 0 : errno;
    close(file);
    if (error != 0) return cannot("write", destination_, error);
    if (std::rename(temporary_.c_str(), through_links(destination_).c_str()) != 0) return cannot("write", destination_);
    return {};
}

bool file_exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

std::string extension_of(const std::string& path) { return lower_case(fs::path(path).extension().string()); }

std::string with_extension(const std::string& path, std::string_view extension) {
    return fs::path(path).replace_extension(extension).string();
}

}  // namespace longbar
