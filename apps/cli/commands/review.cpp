#include "jobs/files/review.hpp"

#include "cli/command.hpp"
#include "cli/terminal.hpp"
#include "cli/terminal_context.hpp"
#include "web/page_files.hpp"

namespace longbar::cli {

namespace {

class ReviewCommand : public Command {
public:
    Flags flags() override { return request_.flags() + Flags{threads_flag(threads_), json_flag(json_)}; }

    Status run() override {
        const jobs::ReportForm form{json_ ? jobs::ReportForm::Json : jobs::ReportForm::Text, has_colour()};
        LONGBAR_TRY(report, jobs::review(request_, form, page_file, *on_terminal(threads_)));
        return report.send(print);
    }

private:
    jobs::ReviewRequest request_;
    int threads_ = 0;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> review_command() { return std::make_unique<ReviewCommand>(); }

}  // namespace longbar::cli
