#include "jobs/files/arena.hpp"

#include <cmath>

#include "api/json.hpp"
#include "arena/statistics.hpp"
#include "cli/command.hpp"
#include "cli/terminal_context.hpp"
#include "core/text.hpp"

namespace longbar::cli {

namespace {

// One game says nothing of the spread.
std::string with_interval(Estimate estimate, std::size_t games) {
    const auto shown = [&](double number) {
        return std::abs(estimate.mean) < 1000 ? fmt::format("{:.1f}", number) : with_commas(std::llround(number));
    };
    return fmt::format("{} ± {}", shown(estimate.mean), games > 1 ? shown(estimate.ci95) : "?");
}

void print_table(const api::ArenaResult& result) {
    constexpr std::string_view kRow = "{:<14} {:>24} {:>24} {:>8} {:>8} {:>8}\n";
    const Series& series = result.series;
    const RuleSet set = series.rules.set;
    const std::optional<std::int64_t> goal = series.rules.goal;
    const auto percent = [](double rate) { return fmt::format("{:.1f}%", 100 * rate); };
    print(fmt::format("{}, {}; means with 95% intervals\n", counted(static_cast<std::int64_t>(series.games), "game"),
                      api::describe(series)));
    print(fmt::format(kRow, "player", "score", "lines", "tetris", goal ? "goal" : "max-out", "top-out"));
    for (const auto& entry : result.entries) {
        const Summary summary = summarize(entry.series.games, set);
        print(fmt::format(
            kRow, entry.player, set == RuleSet::Research ? "-" : with_interval(summary.score, series.games),
            with_interval(summary.lines, series.games), percent(summary.tetris_rate),
            percent(goal ? goal_rate(entry.series.games, *goal) : summary.maxout_rate), percent(summary.topout_rate)));
    }
    const auto& first = result.entries.front();
    for (const auto& entry : std::span(result.entries).subspan(1)) {
        const Estimate difference = paired_difference(entry.series.games, first.series.games, &GameResult::score);
        print(fmt::format("{} minus {}, on the same {}: {} {}\n", entry.player, first.player,
                          series.on_console && !series.start_of(0).gym_seed ? "seeds" : "pieces",
                          with_interval(difference, series.games), set == RuleSet::Research ? "lines" : "points"));
    }
}

class ArenaCommand : public Command {
public:
    Flags flags() override { return request_.flags() + Flags{threads_flag(threads_), json_flag(json_)}; }
    Status check_usage() const override { return request_.arena.check_usage(); }

    Status run() override {
        LONGBAR_TRY(result, jobs::arena(request_, *on_terminal(threads_)));
        if (result.leads) json_ ? print_json(json_of(result)) : print_table(result);
        return {};
    }

private:
    jobs::ArenaRequest request_;
    int threads_ = 0;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> arena_command() { return std::make_unique<ArenaCommand>(); }

}  // namespace longbar::cli
