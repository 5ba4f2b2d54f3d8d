#include "watch.hpp"

#include <nlohmann/json.hpp>

#include "arena/statistics.hpp"
#include "core/text.hpp"
#include "host/interrupt.hpp"
#include "host/progress.hpp"
#include "terminal.hpp"

namespace longbar::cli {

namespace {

constexpr double kPlacementsPerSecond = 8;
constexpr int kStepsBetweenReports = 1 << 14;

std::vector<std::string> notes_on(const GameResult& result, const Showing& showing) {
    // On two lines, to fit beside the field in 80 columns.
    const std::string rules = describe(showing.rules);
    const std::size_t split = rules.rfind(", ", 48);
    return {showing.title, rules.substr(0, split + 1), rules.substr(split + 2),
            fmt::format("{} pieces, tetris rate {:.0f}%", with_commas(result.pieces),
                        100 * tetris_rate(result.tetrises, result.lines)),
            result.maxout(showing.rules.set) ? "MAX-OUT" : ""};
}

template <class Step, class Draw>
GameResult run(const Showing& showing, const GameResult& result, double steps_per_second, Step step, Draw draw) {
    catch_interrupts();
    Progress progress;
    std::optional<LiveView> view;
    if (showing.live) view.emplace(steps_per_second, showing.speed, showing.rules.height);
    const auto stopped = [&] {
        return interrupted() || (view && view->quit()) || (showing.stop_at_maxout && result.maxout(showing.rules.set));
    };
    for (std::int64_t steps = 1; !result.over() && !stopped(); ++steps) {
        const std::optional<Turn> turn = step();
        if (turn && showing.on_turn) showing.on_turn(*turn);
        if (view && view->pace()) view->show(draw(), notes_on(result, showing));
        if (!view && steps % kStepsBetweenReports == 0) progress.show(with_commas(result.lines) + " lines");
    }
    if (view) view->show(draw(), notes_on(result, showing));
    return result;
}

GameResult watch_console(const Player& player, const Showing& showing) {
    ConsoleGame game(player, showing.rules, showing.seed);
    if (showing.on_frame) showing.on_frame(game.console());
    const auto step = [&] {
        const auto turn = game.step();
        if (showing.on_frame) showing.on_frame(game.console());
        return turn;
    };
    return run(showing, game.result(), kFramesPerSecond, step,
               [&] { return scene_of(game.console(), showing.rules.preview); });
}

GameResult watch_placements(const Player& player, const Showing& showing) {
    PlacementGame game(showing.rules, Random::stream(showing.seed, 0));
    Scene scene;
    const auto step = [&] {
        const auto turn = game.step(player);
        if (turn && showing.live) scene.lock(turn->placement);
        return turn;
    };
    return run(showing, game.result(), kPlacementsPerSecond, step, [&] {
        const GameResult& result = game.result();
        const auto next = showing.rules.preview ? std::optional(game.situation().piece) : std::nullopt;
        return Scene{scene.blocks, next, result.level, result.lines, result.score};
    });
}

}  // namespace

GameResult watch_game(const Player& player, const Showing& showing) {
    return showing.rules.set == RuleSet::Nes ? watch_console(player, showing) : watch_placements(player, showing);
}

Json result_json(const GameResult& result, RuleSet set) {
    return {{"score", result.score},          {"lines", result.lines},
            {"level", result.level},          {"maxout", result.maxout(set)},
            {"pieces", result.pieces},        {"tetris_rate", tetris_rate(result.tetrises, result.lines)},
            {"ended", name_of(result.ending)}};
}

std::string summary_of(const GameResult& result, RuleSet set) {
    constexpr std::array kEndings{"Stopped", "Topped out", "Reached the line cap", "The game crashed"};
    const std::string ending = fmt::format("{} after {} lines and {} pieces", kEndings[static_cast<int>(result.ending)],
                                           with_commas(result.lines), with_commas(result.pieces));
    if (set == RuleSet::Research) return ending + ".\n";
    return fmt::format("{}: {} points{}, level {}, tetris rate {:.0f}%.\n", ending, with_commas(result.score),
                       result.maxout(set) ? " (a max-out)" : "", result.level,
                       100 * tetris_rate(result.tetrises, result.lines));
}

}  // namespace longbar::cli
