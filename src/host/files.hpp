#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/result.hpp"

namespace longbar {

inline constexpr std::size_t kMegabyte = std::size_t{1} << 20;

// Every error names the file. "-" reads standard input, and gzip is inflated; the limit counts inflated bytes.
Result<std::string> read_file(const std::string& path, std::size_t max_bytes);

// Writes beside `path` and renames, so that a failure or a kill leaves an earlier file whole.
Status write_file(const std::string& path, std::string_view bytes);

// For use before long work. Changes nothing; an empty path, meaning no output, passes.
Status check_writable(const std::string& path);

// For writers that need a name: fill path(), then commit(). Without a commit the temporary file is removed.
class PendingFile {
public:
    explicit PendingFile(const std::string& destination);
    ~PendingFile();
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;

    const std::string& path() const { return temporary_; }
    Status commit();

private:
    std::string destination_;
    std::string temporary_;
};

bool file_exists(const std::string& path);

// In lower case, with its dot; empty if there is none.
std::string extension_of(const std::string& path);
std::string with_extension(const std::string& path, std::string_view extension);

}  // namespace longbar
