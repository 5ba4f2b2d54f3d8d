#include "cli/watch.hpp"

#include "arena/statistics.hpp"
#include "cli/terminal.hpp"
#include "cli/terminal_context.hpp"
#include "core/text.hpp"

namespace longbar::cli {

namespace {

constexpr double kPlacementsPerSecond = 8;

// A status line would spoil the drawn game.
struct LiveContext : TerminalContext {
    LiveContext() : TerminalContext(1) {}
    void show(std::string_view /*status*/, double /*fraction_done*/) override {}
};

std::vector<std::string> notes_on(const LiveGame& game, const std::string& title) {
    const GameResult& result = game.result();
    // On two lines, to fit beside the field in 80 columns.
    const std::string rules = describe(game.situation().rules);
    const std::size_t split = rules.rfind(", ", 48);
    return {title, rules.substr(0, split + 1), rules.substr(split + 2),
            fmt::format("{}, tetris rate {:.0f}%", counted(result.pieces, "piece"), 100 * tetris_rate(result)),
            result.maxout(game.situation().rules.set) ? "MAX-OUT" : ""};
}

}  // namespace

GameResult watch_game(LiveGame& game, const Watching& watching) {
    const Rules rules = game.situation().rules;
    const auto goes_on = [&](const LiveGame& now) {
        return !(watching.stop_at_maxout && now.result().maxout(rules.set));
    };
    if (!watching.live) return api::play_out(game, *on_terminal(), goes_on);

    LiveContext context;
    context.allow_stop();  // before the view changes the terminal
    LiveView view(rules.set == RuleSet::Nes ? rules.timing().frames_per_second : kPlacementsPerSecond, watching.speed,
                  rules.height);
    const auto draw = [&] { view.show(game.scene(), notes_on(game, watching.title)); };
    api::play_out(game, context, [&](const LiveGame& now) {
        if (view.pace()) draw();
        return !view.quit() && goes_on(now);
    });
    draw();
    return game.result();
}

std::string summary_of(const GameResult& result, RuleSet set) {
    constexpr std::array kEndings{"Stopped", "Topped out", "Reached the line cap", "The game crashed"};
    const std::string ending = fmt::format("{} after {} and {}", kEndings[static_cast<int>(result.ending)],
                                           counted(result.lines, "line"), counted(result.pieces, "piece"));
    if (set == RuleSet::Research) return ending + ".\n";
    return fmt::format("{}: {}{}, level {}, tetris rate {:.0f}%.\n", ending, counted(result.score, "point"),
                       result.maxout(set) ? " (a max-out)" : "", result.level, 100 * tetris_rate(result));
}

}  // namespace longbar::cli
