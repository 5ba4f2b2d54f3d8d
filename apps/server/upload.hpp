#pragma once

#include <cstdint>
#include <fstream>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/result.hpp"

namespace longbar::server {

// The files in a request's body, in a private temporary folder that lasts as long as this object.
// The user's name for a file is only shown. Its extension is kept if it is plain letters and digits.
class Upload {
public:
    // The body is one file.
    static Result<std::shared_ptr<Upload>> of_file(const std::string& name);

    // The body is any number of files, each after a line with its size in bytes, a space and its name.
    static Result<std::shared_ptr<Upload>> of_bundle();

    explicit Upload(std::string folder) : folder_(std::move(folder)) {}
    ~Upload();
    Upload(const Upload&) = delete;
    Upload& operator=(const Upload&) = delete;

    // A fault waits until the end: a browser sees no answer before its whole body is read.
    void receive(std::string_view bytes);
    Status finish(bool whole);

    const std::vector<std::string>& paths() const { return paths_; }
    const std::vector<std::string>& names() const { return names_; }

    // A path for the work's own files, which go with the upload.
    std::string beside(const std::string& file) const { return folder_ + "/" + file; }

    // A message about the files, with the user's names for them in place of ours.
    std::string in_users_words(std::string_view message) const;

private:
    void begin_file(const std::string& name, std::uint64_t size);
    void end_file();
    void read_heading();

    std::string folder_;
    std::vector<std::string> paths_;
    std::vector<std::string> names_;
    bool bundle_ = true;
    std::string heading_;
    std::ofstream file_;
    std::uint64_t bytes_left_ = 0;  // of the open file
    Status status_;
};

}  // namespace longbar::server
