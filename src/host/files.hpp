#pragma once

#include <cstddef>
#include <cstdio>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "core/result.hpp"

namespace longbar {

inline constexpr std::size_t kMegabyte = std::size_t{1} << 20;

// Every error names the file. "-" reads standard input, and gzip is inflated; the limit counts inflated bytes.
Result<std::string> read_file(const std::string& path, std::size_t max_bytes);

// Writes beside `path` and renames, so that a failure or a kill leaves an earlier file whole.
Status write_file(const std::string& path, std::string_view bytes);

// The same, but it refuses what read_file would refuse under that limit.
Status write_file(const std::string& path, std::string_view bytes, std::size_t max_bytes);

// For use before long work. Changes nothing; an empty path, meaning no output, passes.
Status check_writable(const std::string& path);

// The same, for an output whose format follows its extension: one of these, each with its dot.
Status check_output(const std::string& path, std::initializer_list<std::string_view> extensions);

// The same, for an output that has one format, and may have any name but that of another format.
Status check_output_of_kind(const std::string& path, std::string_view extension);

// The same text for all names of one file, whether it exists yet or not. Nothing for a folder, a pipe or a device.
std::optional<std::string> file_identity(const std::string& path);

// A new temporary folder that only this user can open.
Result<std::string> make_private_folder();

// For writers that need a name: fill path(), then commit(). Without a commit the temporary file is removed.
// It is locked meanwhile, so the next writer of the same destination can tell one that a kill left, and reuses it.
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
    int file_ = -1;
    int error_ = 0;  // why there is no file
};

bool file_exists(const std::string& path);
bool is_regular_file(const std::string& path);
void remove_file(const std::string& path);

// For what is too large to hold. The caller closes them. After a failure they are null, and errno has the cause.
std::FILE* open_output_stream(const std::string& path);
std::FILE* open_temporary_stream();

// Without its folder and its extension.
std::string stem_of(std::string_view path);

// In lower case, with its dot; empty if there is none.
std::string extension_of(const std::string& path);
std::string with_extension(const std::string& path, std::string_view extension);

}  // namespace longbar
