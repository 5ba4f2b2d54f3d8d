#include "server/upload.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "host/files.hpp"
#include "host/paths.hpp"

namespace longbar::server {

namespace {

constexpr std::size_t kMaxExtension = 8;
constexpr std::size_t kMaxNameBytes = 1024;
constexpr std::size_t kMaxFiles = 200;

std::string plain_extension(const std::string& name) {
    const std::string extension = extension_of(name);
    const bool plain = extension.size() <= kMaxExtension &&
                       extension.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789", 1) == std::string::npos;
    return plain ? extension : "";
}

std::string stored_name(const std::string& name, std::size_t index) {
    const std::string last = plain_extension(name);
    return fmt::format("upload{:03}{}{}", index, last == ".gz" ? plain_extension(with_extension(name, "")) : "", last);
}

}  // namespace

Result<std::shared_ptr<Upload>> Upload::of_bundle() {
    const Result<std::string> folder = make_private_folder();
    if (!folder) {
        return fail("the server cannot make a temporary folder; start it with TMPDIR set to one that it may write to");
    }
    return std::make_shared<Upload>(*folder);
}

Result<std::shared_ptr<Upload>> Upload::of_file(const std::string& name) {
    LONGBAR_TRY(upload, of_bundle());
    upload->bundle_ = false;
    upload->begin_file(name.substr(0, kMaxNameBytes), UINT64_MAX);
    return std::move(upload);
}

Upload::~Upload() {
    file_.close();  // Windows would not remove it
    std::error_code ignored;
    std::filesystem::remove_all(native_path(folder_), ignored);
}

void Upload::begin_file(const std::string& name, std::uint64_t size) {
    paths_.push_back(beside(stored_name(name, paths_.size())));
    names_.push_back(name);
    file_ = std::ofstream(native_path(paths_.back()), std::ios::binary);
    bytes_left_ = size;
    if (size == 0) end_file();
}

void Upload::end_file() {
    file_.close();
    if (!file_) status_ = fail("{}: the server's temporary folder has no room for it; free some space", names_.back());
}

void Upload::read_heading() {
    const std::string line = std::exchange(heading_, {});
    const std::size_t space = line.find(' ');
    const auto size = parse_integer(std::string_view(line).substr(0, space));
    if (space == std::string::npos || !size || *size < 0 || line.back() != '\n') {
        status_ = fail("expected each file after a line with its size and its name, of up to {} bytes", kMaxNameBytes);
    } else if (paths_.size() == kMaxFiles) {
        status_ = fail("there are more than {} files; choose fewer", kMaxFiles);
    } else {
        begin_file(line.substr(space + 1, line.size() - space - 2), *size);
    }
}

void Upload::receive(std::string_view bytes) {
    while (status_ && !bytes.empty()) {
        if (bytes_left_ == 0) {
            heading_ += bytes.front();
            bytes.remove_prefix(1);
            if (heading_.back() == '\n' || heading_.size() > kMaxNameBytes) read_heading();
            continue;
        }
        const std::size_t count = std::min<std::uint64_t>(bytes.size(), bytes_left_);
        file_ << bytes.substr(0, count);
        bytes.remove_prefix(count);
        bytes_left_ -= count;
        if (bytes_left_ == 0) end_file();
    }
}

Status Upload::finish(bool whole) {
    if (!bundle_) end_file();
    LONGBAR_CHECK(status_);
    if (!whole || (bundle_ && (bytes_left_ > 0 || !heading_.empty()))) {
        return fail("{}the upload was cut off; try again", names_.empty() ? "" : names_.back() + ": ");
    }
    return paths_.empty() ? fail("there is no file to learn from") : Status();
}

std::string Upload::in_users_words(std::string_view message) const {
    const std::string prefix = folder_ + "/";
    std::string shown;
    for (std::string_view rest = message; !rest.empty();) {
        if (rest.starts_with(prefix)) rest.remove_prefix(prefix.size());
        const auto ours = std::ranges::find_if(
            paths_, [&](std::string_view path) { return rest.starts_with(path.substr(prefix.size())); });
        if (ours != paths_.end()) {
            shown += names_[ours - paths_.begin()];
            rest.remove_prefix(ours->size() - prefix.size());
        } else if (!rest.empty()) {
            shown += rest.front();
            rest.remove_prefix(1);
        }
    }
    return shown;
}

}  // namespace longbar::server
