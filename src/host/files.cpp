#include "host/files.hpp"

#include <fcntl.h>
#include <fmt/ranges.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#include "core/text.hpp"
#include "host/input_file.hpp"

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

// False if another writer holds the file, or has just renamed it. A file system without locks holds nothing.
bool claim(int file, const std::string& path) {
    if (flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
    struct stat opened{};
    struct stat named{};
    return fstat(file, &opened) == 0 && lstat(path.c_str(), &named) == 0 && opened.st_ino == named.st_ino;
}

constexpr std::string_view kGzipMagic = "\x1F\x8B";
constexpr std::size_t kKilobyte = 1024;
constexpr std::size_t kBlockBytes = 64 * kKilobyte;
constexpr std::size_t kMaxInflatedBytes = 128 * kMegabyte;  // what inflates within a second

// Reads an open file to its end, up to a limit that holds both before and after inflating.
class FileReader {
public:
    FileReader(std::FILE* file, std::string path, std::size_t max_bytes)
        : file_(file), path_(std::move(path)), max_bytes_(max_bytes) {}

    Result<std::string> read(std::size_t size) {
        if (size > max_bytes_) return too_large();
        LONGBAR_CHECK(next_block());
        if (block_.starts_with(kGzipMagic)) return inflated();
        std::string bytes;
        bytes.reserve(size);
        while (!block_.empty()) {
            bytes += block_;
            LONGBAR_CHECK(next_block());
        }
        return bytes;
    }

private:
    tl::unexpected<Error> too_large() const {
        if (max_bytes_ < kMegabyte) return fail("{}: larger than the limit of {} KB", path_, max_bytes_ / kKilobyte);
        return fail("{}: larger than the limit of {} MB", path_, max_bytes_ / kMegabyte);
    }

    // Empty at the end of the file.
    Status next_block() {
        block_.resize(kBlockBytes);
        block_.resize(std::feof(file_) != 0 ? 0 : std::fread(block_.data(), 1, block_.size(), file_));
        if (std::ferror(file_) != 0) return cannot("read", path_);
        taken_ += block_.size();
        return taken_ > max_bytes_ ? too_large() : Status();
    }

    Status feed(z_stream& stream) {
        if (stream.avail_in > 0) return {};
        LONGBAR_CHECK(next_block());
        stream.next_in = reinterpret_cast<Bytef*>(block_.data());
        stream.avail_in = block_.size();
        return {};
    }

    // Not by gzread, which can miss that a file is cut off. Members that follow one another are joined.
    Result<std::string> inflated() {
        constexpr int kGzipWindow = 16 + MAX_WBITS;
        max_bytes_ = std::min(max_bytes_, kMaxInflatedBytes);
        z_stream stream{.next_in = reinterpret_cast<Bytef*>(block_.data()),
                        .avail_in = static_cast<uInt>(block_.size())};
        if (inflateInit2(&stream, kGzipWindow) != Z_OK) return cannot("read", path_, ENOMEM);
        const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
        std::string bytes;
        bytes.reserve(kBlockBytes);  // so that it grows by powers of two, and never beyond a limit that is one
        std::string out(kBlockBytes, '\0');
        while (true) {
            stream.next_out = reinterpret_cast<Bytef*>(out.data());
            stream.avail_out = kBlockBytes;
            const int status = inflate(&stream, Z_NO_FLUSH);
            if (status != Z_OK && status != Z_STREAM_END) {
                return fail("{}: its gzip data is {}", path_, status == Z_BUF_ERROR ? "cut off" : "damaged");
            }
            if (bytes.size() + kBlockBytes - stream.avail_out > max_bytes_) return too_large();
            bytes.append(out, 0, kBlockBytes - stream.avail_out);
            LONGBAR_CHECK(feed(stream));
            if (status == Z_OK) continue;
            if (stream.avail_in == 0 || *stream.next_in != kGzipMagic[0]) return bytes;
            inflateReset(&stream);
        }
    }

    std::FILE* file_;
    std::string path_;
    std::size_t max_bytes_;
    std::size_t taken_ = 0;
    std::string block_;
};

}  // namespace

Result<std::string> read_file(const std::string& path, std::size_t max_bytes) {
    const InputFile file(path);
    if (file.stream() == nullptr) return cannot("read", path);
    return FileReader(file.stream(), path, max_bytes).read(file.size().value_or(0));
}

Status write_file(const std::string& path, std::string_view bytes) {
    if (is_special(path)) return write_in_place(path, path, bytes);
    PendingFile pending(path);
    LONGBAR_CHECK(write_in_place(pending.path(), path, bytes));
    return pending.commit();
}

Status write_file(const std::string& path, std::string_view bytes, std::size_t max_bytes) {
    if (bytes.size() <= max_bytes) return write_file(path, bytes);
    return fail("{}: it would pass the limit of {} MB", path, max_bytes / kMegabyte);
}

Status check_writable(const std::string& path) {
    if (path.empty()) return {};
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) return cannot("write", path, EISDIR);
    if (file_exists(path) && access(path.c_str(), W_OK) != 0) return cannot("write", path);
    if (is_special(path)) return {};
    return write_in_place(PendingFile(path).path(), path, "probe");
}

Status check_output(const std::string& path, std::initializer_list<std::string_view> extensions) {
    if (path.empty() || std::ranges::find(extensions, extension_of(path)) != extensions.end()) {
        return check_writable(path);
    }
    const auto* last = extensions.end() - 1;
    return fail("{}: wrong kind of output; expected a name that ends in {}{}{}", path,
                fmt::join(extensions.begin(), last, ", "), extensions.size() > 1 ? " or " : "", *last);
}

Status check_output_of_kind(const std::string& path, std::string_view extension) {
    const auto known = split_words(
        ".checkpoint .csv .dataset .games .gz .html .jpg .json .lua .mkv .mov .mp4 .nes .ngf .npz .onnx .png "
        ".safetensors .svg .webm");
    const bool is_known = std::ranges::find(known, extension_of(path)) != known.end();
    return is_known ? check_output(path, {extension}) : check_writable(path);
}

std::optional<std::string> file_identity(const std::string& path) {
    constexpr int kMostLinks = 40;
    if (struct stat about{}; (path == "-" ? fstat(STDIN_FILENO, &about) : stat(path.c_str(), &about)) == 0) {
        if (!S_ISREG(about.st_mode)) return std::nullopt;
        return fmt::format("{}:{}", about.st_dev, about.st_ino);
    }
    std::error_code ignored;
    fs::path place = fs::absolute(path, ignored);
    for (int links = 0; links < kMostLinks && fs::is_symlink(place, ignored); ++links) {
        place = place.parent_path() / fs::read_symlink(place, ignored);
    }
    const fs::path real = fs::weakly_canonical(place, ignored);
    return real.empty() ? std::nullopt : std::optional(real.string());
}

Result<std::string> make_private_folder() {
    std::error_code error;
    std::string folder = fs::temp_directory_path(error) / "longbar-XXXXXX";
    if (error || mkdtemp(folder.data()) == nullptr) return fail("cannot make a temporary folder");
    return folder;
}

PendingFile::PendingFile(const std::string& destination) : destination_(destination) {
    constexpr int kMostWriters = 1000;
    for (int writer = 1; file_ < 0 && writer <= kMostWriters; ++writer) {
        temporary_ = fmt::format("{}.longbar{}.part", through_links(destination), writer);
        file_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0666);
        error_ = file_ < 0 ? errno : EBUSY;
        std::error_code ignored;
        if (file_ < 0 && !fs::exists(fs::symlink_status(temporary_, ignored))) return;
        if (file_ >= 0 && !claim(file_, temporary_)) close(std::exchange(file_, -1));
    }
}

PendingFile::~PendingFile() {
    if (file_ < 0) return;
    unlink(temporary_.c_str());
    close(file_);
}

Status PendingFile::commit() {
    if (file_ < 0) return cannot("write", destination_, error_);
    if (fsync(file_) != 0) return cannot("write", destination_);
    if (struct stat earlier{}; stat(destination_.c_str(), &earlier) == 0) fchmod(file_, earlier.st_mode & ACCESSPERMS);
    if (std::rename(temporary_.c_str(), through_links(destination_).c_str()) != 0) return cannot("write", destination_);
    close(std::exchange(file_, -1));
    return {};
}

bool file_exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

std::string extension_of(const std::string& path) { return lower_case(fs::path(path).extension().string()); }

std::string with_extension(const std::string& path, std::string_view extension) {
    return fs::path(path).replace_extension(extension).string();
}

}  // namespace longbar
