#pragma once

#include <span>

#include "review/judge/review.hpp"

namespace longbar::jobs {

inline constexpr std::size_t kMaxReviewedFiles = 10'000;

struct FilesToReview {
    struct File {
        std::string path;
        std::string name;  // within the folder that was asked for
    };

    std::vector<File> files;
    std::vector<std::string> warnings;
    std::vector<FailedFile> failed;  // folders
    bool several = false;            // a folder was asked for, or more than one file
};

// Files stay in the order given. A folder gives its videos and records, with those of the folders in it, by name:
// "game 9" comes before "game 10".
Result<FilesToReview> files_to_review(std::span<const std::string> paths);

}  // namespace longbar::jobs
