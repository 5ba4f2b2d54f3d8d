#include "arena/arena.hpp"

#include "arena/crowd.hpp"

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

// The same game as a PlacementGame under research rules, but faster, since it makes no turns to record.
struct DropGame {
    Stack stack;
    Random pieces;
    GameResult result;
    std::int64_t max_lines;
    const SeriesProgress* progress;

    bool over() const { return result.over(); }

    void played(std::optional<int> lines) {
        if (lines) {
            result.score = result.lines += *lines;
            result.tetrises += *lines == 4 ? 1 : 0;
            if (++result.pieces % kStepsBetweenReports == 0 && *progress) (*progress)(0, kStepsBetweenReports);
            if (result.lines < max_lines) return;
        }
        result.ending = lines ? Ending::LineCap : Ending::TopOut;
        if (*progress) (*progress)(1, result.pieces % kStepsBetweenReports);
    }
};

bool is_plain_research(const Series& series, std::size_t game) {
    return series.rules.set == RuleSet::Research && !series.on_console && series.start_of(game) == GameStart{};
}

void play_drop_games(const Dropper& dropper, const Series& series, std::size_t first, std::span<GameResult> results,
                     const Executor& executor, const SeriesProgress& progress) {
    std::vector<DropGame> games;
    for (std::size_t index = first; index < first + results.size(); ++index) {
        games.push_back({{},
                         Random::stream(series.seed, index),
                         {.level = series.rules.start_level},
                         series.rules.max_lines,
                         &progress});
    }
    play_crowd(dropper, games, executor);
    std::ranges::transform(games, results.begin(), &DropGame::result);
}

// Each thread gets as many. Crowds too small to fill their lanes would only keep the threads from sharing evenly.
std::size_t crowds_for(std::size_t games, std::size_t lanes, std::size_t threads) {
    constexpr std::size_t kLargestCrowd = 2048;
    constexpr std::size_t kLeastGamesPerLane = 3;
    if (lanes == 1 || games < threads * lanes * kLeastGamesPerLane) return games;
    return threads * ((games - 1) / (threads * kLargestCrowd) + 1);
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
        if (record != nullptr) record->frame_seconds = series.rules.timing().frame_seconds();
        ConsoleGame game(player, series.rules, random.next(), start);
        return play_out(game, [&] { return game.step(); }, record, executor, progress);
    }
    const Dropper dropper(player, series.rules.height);
    if (record == nullptr && dropper.has_fast_path() && is_plain_research(series, index)) {
        GameResult result;
        play_drop_games(dropper, series, index, {&result, 1}, executor, progress);
        return result;
    }
    PlacementGame game(series.rules, random, start);
    return play_out(game, [&] { return game.step(player); }, record, executor, progress);
}

std::vector<GameResult> play_games(const Player& player, const Series& series, std::size_t first, std::size_t count,
                                   Executor& executor, const SeriesProgress& progress) {
    std::vector<GameResult> results(count);
    const Dropper dropper(player, series.rules.height);
    const std::size_t crowds =
        crowds_for(count, is_plain_research(series, first) ? dropper.lanes() : 1, executor.threads());
    executor.for_each(crowds, [&](std::size_t crowd) {
        if (crowds == count) {
            results[crowd] = play_game(player, series, first + crowd, nullptr, executor, progress);
            return;
        }
        const std::size_t from = count * crowd / crowds;
        const std::span own = std::span(results).subspan(from, count * (crowd + 1) / crowds - from);
        play_drop_games(dropper, series, first + from, own, executor, progress);
    });
    return results;
}

SeriesResult play_series(const Player& player, const Series& series, Executor& executor,
                         const SeriesProgress& progress) {
    if (!series.record) return {play_games(player, series, 0, series.games, executor, progress)};
    SeriesResult result{std::vector<GameResult>(series.games), std::vector<GameRecord>(series.games)};
    executor.for_each(series.games, [&](std::size_t index) {
        result.games[index] = play_game(player, series, index, &result.records[index], executor, progress);
    });
    return result;
}

}  // namespace longbar
