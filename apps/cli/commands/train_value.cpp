#include "jobs/train/train_value.hpp"

#include <cmath>

#include "api/json.hpp"
#include "cli/command.hpp"
#include "cli/terminal_context.hpp"
#include "core/text.hpp"

namespace longbar::cli {

namespace {

class TrainValueCommand : public Command {
public:
    Flags flags() override { return request_.flags() + Flags{threads_flag(threads_), json_flag(json_)}; }
    Status check_usage() const override { return request_.check_usage(); }

    Status run() override {
        LONGBAR_TRY(trained, jobs::train_value(request_, *on_terminal(threads_)));
        if (json_) {
            print_json(json_of(trained));
        } else if (trained.curve_rules.set == RuleSet::Research) {
            print(fmt::format("Wrote {} after {} positions in {}. It clears roughly {} lines a game under {}.\n",
                              trained.out, with_commas(trained.positions), format_duration(trained.last.seconds),
                              with_commas(std::llround(trained.last.score)), describe(trained.curve_rules)));
        } else {
            print(fmt::format("Wrote {} after {} positions in {}. Without search it scores about {} under {}.\n",
                              trained.out, with_commas(trained.positions), format_duration(trained.last.seconds),
                              with_commas(std::llround(trained.last.score)), describe(trained.curve_rules)));
        }
        return {};
    }

private:
    jobs::TrainValueRequest request_;
    int threads_ = 0;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> train_value_command() { return std::make_unique<TrainValueCommand>(); }

}  // namespace longbar::cli
