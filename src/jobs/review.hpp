#pragma once

#include "api/review.hpp"
#include "review/report.hpp"

namespace longbar::jobs {

// api::review, of a video or a file of records, and into a file.
struct ReviewRequest {
    std::string path;
    api::ReviewRequest review;
    std::string out;
    bool every_move = false;

    api::Flags flags();
};

// The files that the page's build makes, by name. A review in HTML holds two of them.
using PageFiles = std::function<Result<std::string_view>(std::string_view name)>;

Result<Review> review(const ReviewRequest& request, const PageFiles& page_files, Context& context);

}  // namespace longbar::jobs
