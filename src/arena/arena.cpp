#include "arena/arena.hpp"

#include "arena/drop_game.hpp"

namespace longbar {

namespace {

constexpr int kStepsBetweenReports = 4096;

template <class Game, class Step>
GameResult play_out(Game& game, Step step, GameRecord* record, const Executor& executor,
                    const SeriesProgress& progress) {
    while (!game.result().over() && !executor.stopping()) {
        const std::int64_t pieces_before = game.result().pieces;
        for (int steps = 0; steps < kStepsBetweenReports && !game.result().over(); ++steps) {
            const std::optional<Turn> turn = step();
            if (turn && record != nullptr) record->turns.push_back(*turn);
        }
        if (progress) progress(game.result().over() ? 1 : 0, game.result().pieces - pieces_before);
    }
    return game.result();
}

}  // namespace

GameStart Series::start_of(std::size_t game) const {
    GameStart own = start;
    if (Random random = Random::stream(seed, game); gym_seeds) own.gym_seed = draw_gym_seed(random);
    return own;
}

GameResult play_game(const Player& player, const Series& series, std::size_t index, GameRecord* record,
                     const Executor& executor, const SeriesProgress& progress) {
    if (record != nullptr) *record = {.game = static_cast<int>(index) + 1, .rules = series.rules};
    Random random = Random::stream(series.seed, index);
    const GameStart start = series.start_of(index);
    if (series.on_console) {
        if (record != nullptr) record->frame_seconds = 1 / series.rules.timing().frames_per_second;
        ConsoleGame game(player, series.rules, random.next(), start);
        return play_out(game, [&] { return game.step(); }, record, executor, progress);
    }
    if (series.rules.set == RuleSet::Research && record == nullptr && start == GameStart{} &&
        as_linear(player) != nullptr) {
        DropGame game(player, series.rules, random);
        const auto step = [&] {
            game.step();
            return std::nullopt;
        };
        return play_out(game, step, record, executor, progress);
    }
    PlacementGame game(series.rules, random, start);
    return play_out(game, [&] { return game.step(player); }, record, executor, progress);
}

SeriesResult play_series(const Player& player, const Series& series, Executor& executor,
                         const SeriesProgress& progress) {
    SeriesResult result{std::vector<GameResult>(series.games),
                        std::vector<GameRecord>(series.record ? series.games : 0)};
    executor.for_each(series.games, [&](std::size_t index) {
        GameRecord* record = series.record ? &result.records[index] : nullptr;
        result.games[index] = play_game(player, series, index, record, executor, progress);
    });
    return result;
}

}  // namespace longbar
