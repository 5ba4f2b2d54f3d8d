#include "jobs/review.hpp"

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
        LONGBAR_TRY(review, jobs::review(request_, page_file, *on_terminal(threads_)));
        print(json_ ? format_review_json(review) + "\n"
                    : format_review_text(review, {has_colour(), request_.every_move}));
        return {};
    }

private:
    jobs::ReviewRequest request_;
    int threads_ = 0;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> review_command() { return std::make_unique<ReviewCommand>(); }

}  // namespace longbar::cli
