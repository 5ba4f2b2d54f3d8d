#include "jobs/train/match.hpp"

#include "api/json.hpp"
#include "cli/command.hpp"
#include "cli/terminal_context.hpp"
#include "core/text.hpp"

namespace longbar::cli {

namespace {

void print_table(const std::vector<MoveRanks>& all) {
    constexpr std::string_view kRow = "{:<14} {:>16} {:>16}\n";
    const auto percent = [](Estimate share) {
        return fmt::format("{:.1f}% ± {:.1f}", 100 * share.mean, 100 * share.ci95);
    };
    print(fmt::format("{}, of which the rules and limits forbid {}; shares with 95% intervals\n",
                      counted(all.front().match.moves, "recorded move"), with_commas(all.front().match.unreachable)));
    print(fmt::format(kRow, "player", "its first", "in its top 3"));
    for (const MoveRanks& ranking : all) {
        print(fmt::format(kRow, ranking.player, percent(ranking.match.top1()), percent(ranking.match.top3())));
    }
}

class MatchCommand : public Command {
public:
    Flags flags() override { return request_.flags() + Flags{threads_flag(threads_), json_flag(json_)}; }

    Status run() override {
        LONGBAR_TRY(result, jobs::match(request_, *on_terminal(threads_)));
        json_ ? print_json(json_of(result)) : print_table(result.players);
        return {};
    }

private:
    jobs::MatchRequest request_;
    int threads_ = 0;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> match_command() { return std::make_unique<MatchCommand>(); }

}  // namespace longbar::cli
