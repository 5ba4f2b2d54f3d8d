#include "host/files.hpp"

#include <fmt/ranges.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <memory>
#include <utility>

#include "core/text.hpp"
#include "host/input_file.hpp"
#include "host/os.hpp"
#include "host/paths.hpp"

namespace longbar {

namespace {

namespace fs = std::filesystem;

tl::unexpected<Error> cannot(std::string_view action, const std::string& path, int error = errno) {
    return fail("{}: cannot {} it: {}", path, action,
                error == EBUSY ? "another program is using it" : std::strerror(error));
}

// For a call of libuv's that returns when it is done.
struct FileRequest : uv_fs_t {
    FileRequest() : uv_fs_t{} {}
    ~FileRequest() { uv_fs_req_cleanup(this); }
};

std::string identity_of(const uv_fs_t& stat) { return fmt::format("{}:{}", stat.statbuf.st_dev, stat.statbuf.st_ino); }

std::string through_links(const std::string& path) {
    FileRequest real;
    return uv_fs_realpath(nullptr, &real, path.c_str(), nullptr) == 0 ? static_cast<const char*>(real.ptr) : path;
}

Status write_in_place(const std::string& path, const std::string& shown_path, std::string_view bytes) {
    std::FILE* file = os::open_to_write(path);
    if (file == nullptr) return cannot("write", shown_path);
    const bool written = bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    const int error = errno;
    if (std::fclose(file) != 0 || !written) return cannot("write", shown_path, written ? errno : error);
    return {};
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
    if (os::is_special(path)) return write_in_place(path, path, bytes);  // a rename would replace the device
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
    if (fs::is_directory(native_path(path), ignored)) return cannot("write", path, EISDIR);
    if (file_exists(path) && !os::may_write(path)) return cannot("write", path);
    if (os::is_special(path)) return {};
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
    if (path != "-" && os::is_special(path)) return std::nullopt;
    FileRequest about;
    if ((path == "-" ? uv_fs_fstat(nullptr, &about, STDIN_FILENO, nullptr)
                     : uv_fs_stat(nullptr, &about, path.c_str(), nullptr)) == 0) {
        if (!S_ISREG(about.statbuf.st_mode)) return std::nullopt;
        return identity_of(about);
    }
    std::error_code ignored;
    fs::path place = fs::absolute(native_path(path), ignored);
    for (int links = 0; links < kMostLinks; ++links) {
        FileRequest link;
        if (uv_fs_readlink(nullptr, &link, place.string().c_str(), nullptr) != 0) break;
        place = place.parent_path() / native_path(static_cast<const char*>(link.ptr));
    }
    FileRequest folder;
    if (uv_fs_stat(nullptr, &folder, place.parent_path().string().c_str(), nullptr) == 0) {
        return identity_of(folder) + "/" + os::comparable_name(place.filename().string());
    }
    return place.empty() ? std::nullopt : std::optional(os::comparable_name(place.lexically_normal().string()));
}

Result<std::string> make_private_folder() {
    std::error_code error;
    const std::string pattern = (fs::temp_directory_path(error) / "longbar-XXXXXX").string();
    FileRequest made;
    if (error || uv_fs_mkdtemp(nullptr, &made, pattern.c_str(), nullptr) != 0) {
        return fail("cannot make a temporary folder");
    }
    return made.path;
}

PendingFile::PendingFile(const std::string& destination) : destination_(destination) {
    constexpr int kMostWriters = 1000;
    for (int writer = 1; file_ < 0 && writer <= kMostWriters; ++writer) {
        temporary_ = fmt::format("{}.longbar{}.part", through_links(destination), writer);
        file_ = os::hold(temporary_);
        error_ = errno;
        std::error_code ignored;
        if (file_ < 0 && error_ != EBUSY && !fs::exists(fs::symlink_status(native_path(temporary_), ignored))) return;
    }
}

PendingFile::~PendingFile() {
    if (file_ < 0) return;
    remove_file(temporary_);
    close(file_);
}

Status PendingFile::commit() {
    if (file_ < 0) return cannot("write", destination_, error_);
    if (!os::put_in_place(file_, temporary_, through_links(destination_))) return cannot("write", destination_);
    close(std::exchange(file_, -1));
    return {};
}

bool file_exists(const std::string& path) { return os::exists(path); }

bool is_regular_file(const std::string& path) {
    std::error_code absent;
    return fs::is_regular_file(native_path(path), absent);
}

void remove_file(const std::string& path) {
    FileRequest request;
    uv_fs_unlink(nullptr, &request, path.c_str(), nullptr);
}

std::FILE* open_output_stream(const std::string& path) { return os::open_to_write(path); }

std::FILE* open_temporary_stream() { return os::open_temporary(); }

std::string stem_of(std::string_view path) { return native_path(path).stem().string(); }

std::string extension_of(const std::string& path) { return lower_case(native_path(path).extension().string()); }

std::string with_extension(const std::string& path, std::string_view extension) {
    return native_path(path).replace_extension(extension).string();
}

}  // namespace longbar
