#pragma once

#include <cstdio>
#include <memory>

#include "review/report/report.hpp"

namespace longbar::jobs {

// The files that the page's build makes, by name. A review in HTML holds two of them.
using PageFiles = std::function<Result<std::string_view>(std::string_view name)>;

struct ReportForm {
    enum Format : std::uint8_t { Text, Json, Html };

    Format format = Text;
    bool colour = false;
    bool every_move = false;
    bool rows = false;  // as text, a line for each game
};

// A report that is written a game at a time. All but its last megabyte waits in a temporary file.
class ReviewReport {
public:
    explicit ReviewReport(ReportForm form) : form_(form) {}

    Status add(const Review& review, const GameReview& game);
    Status finish(const Review& review, const ReviewSummary& summary, const PageFiles& page_files);

    // Hands over the finished report, in pieces.
    Status send(const std::function<void(std::string_view)>& take) const;
    Status write(const std::string& path) const;

private:
    struct Closer {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    ReportForm form_;
    Wrapping wrapping_;
    std::unique_ptr<std::FILE, Closer> earlier_;
    std::string latest_;
    std::string without_scripts_;  // what an HTML file shows then
    bool empty_ = true;
};

}  // namespace longbar::jobs
