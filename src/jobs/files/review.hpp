#pragma once

#include "api/review.hpp"
#include "jobs/files/review_report.hpp"

namespace longbar::jobs {

// api::review, of videos, files of records and folders of them, and into a file.
struct ReviewRequest {
    std::vector<std::string> paths;
    api::ReviewRequest review;
    std::string out;
    bool every_move = false;

    api::Flags flags();
};

// Of several files, one that cannot be reviewed is named in the report, and the rest go on.
Result<ReviewReport> review(ReviewRequest request, ReportForm form, const PageFiles& page_files, Context& context);

}  // namespace longbar::jobs
