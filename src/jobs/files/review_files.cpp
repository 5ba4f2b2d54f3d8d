#include "jobs/files/review_files.hpp"

#include "core/text.hpp"
#include "host/paths.hpp"
#include "host/record_files.hpp"

namespace longbar::jobs {

namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxFolderEntries = 100'000;
constexpr std::size_t kSkippedNamed = 10;

bool holds_games(const std::string& path) {
    constexpr std::array<std::string_view, 15> kVideos{".mp4", ".mkv", ".webm", ".mov", ".avi",  ".flv", ".ts", ".m4v",
                                                       ".wmv", ".mpg", ".mpeg", ".mts", ".m2ts", ".ogv", ".y4m"};
    return is_record_file(path) || std::ranges::count(kVideos, extension_of(path)) > 0;
}

// With its numbers padded, so that they sort by value.
std::string sort_key(std::string_view name) {
    constexpr std::size_t kDigits = 20;
    std::string key;
    for (std::size_t at = 0; at < name.size();) {
        const std::size_t digits = std::min(name.find_first_not_of("0123456789", at), name.size()) - at;
        if (digits > 0 && digits < kDigits) key.append(kDigits - digits, '0');
        key += name.substr(at, std::max<std::size_t>(digits, 1));
        at += std::max<std::size_t>(digits, 1);
    }
    return lower_case(key);
}

// Hidden files are those of the system, such as the "._" twins that macOS leaves.
Result<std::vector<std::string>> names_in(const std::string& folder) {
    std::vector<std::pair<std::string, std::string>> by_key;
    std::error_code error;
    std::size_t entries = 0;
    const fs::path root = native_path(folder);
    for (fs::recursive_directory_iterator entry(root, error), end; !error && entry != end; entry.increment(error)) {
        if (++entries > kMaxFolderEntries)
            return fail("{}: it holds more than {} files", folder, with_commas(kMaxFolderEntries));
        std::error_code unreadable;
        const bool is_folder = entry->is_directory(unreadable) && !entry->is_symlink(unreadable);
        if (is_folder) const fs::directory_iterator probe(entry->path(), unreadable);
        const bool hidden = entry->path().filename().string().starts_with('.');
        if (hidden || unreadable) entry.disable_recursion_pending();
        if (hidden || (is_folder && !unreadable)) continue;
        const std::string name = entry->path().lexically_relative(root).generic_string();
        by_key.emplace_back(sort_key(name), name);
    }
    if (error) return fail("{}: {}", folder, error.message());
    std::ranges::sort(by_key);
    std::vector<std::string> names(by_key.size());
    std::ranges::transform(by_key, names.begin(), [](const auto& each) { return each.second; });
    return names;
}

Status add_folder(const std::string& folder, FilesToReview& found) {
    LONGBAR_TRY(names, names_in(folder));
    std::string skipped;
    std::size_t others = 0;
    for (const std::string& name : names) {
        const std::string path = (native_path(folder) / native_path(name)).string();
        std::error_code error;
        if (holds_games(path) && !fs::is_other(native_path(path), error)) {
            found.files.push_back({path, valid_text(name)});
        } else if (++others <= kSkippedNamed) {
            skipped += (skipped.empty() ? "" : ", ") + name;
        }
    }
    if (others == names.size()) return fail("{}: there is no video, .games, .csv or .ngf file in it", folder);
    if (others > kSkippedNamed)
        skipped += fmt::format(" and {} more", with_commas(static_cast<std::int64_t>(others - kSkippedNamed)));
    if (others > 0)
        found.warnings.push_back(fmt::format("{}: left out what is no video or record: {}", folder, skipped));
    return {};
}

}  // namespace

Result<FilesToReview> files_to_review(std::span<const std::string> paths) {
    if (paths.empty() || std::ranges::count(paths, "") > 0) return fail("FILE is empty; expected a file's name");
    FilesToReview found{.several = paths.size() > 1};
    for (const std::string& path : paths) {
        if (std::error_code error; fs::is_directory(native_path(path), error)) {
            found.several = true;
            const Status added = add_folder(path, found);
            if (!added && paths.size() == 1) return tl::unexpected(added.error());
            if (!added) found.failed.push_back({path, added.error().message});
        } else {
            found.files.push_back({path, short_name(path)});
        }
        if (found.files.size() > kMaxReviewedFiles) {
            return fail("a review takes at most {} files", with_commas(kMaxReviewedFiles));
        }
    }
    return found;
}

}  // namespace longbar::jobs
