#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>

namespace longbar {

// A file that is open for reading, or standard input for "-".
class InputFile {
public:
    // After a failure, stream() is null and errno has the cause.
    explicit InputFile(const std::string& path);

    std::FILE* stream() const { return stream_.get(); }

    // A pipe or a device has none, and cannot seek.
    std::optional<std::int64_t> size() const { return size_; }

    // As fseek, but for any size. Returns the new place, or -1.
    std::int64_t seek(std::int64_t offset, int whence) const;

private:
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_;
    std::optional<std::int64_t> size_;
};

}  // namespace longbar
