#include "api/recorded_series.hpp"

#include <algorithm>
#include <atomic>

#include "api/batch_player.hpp"

namespace longbar::api {

namespace {

// How many placements of each game belong to the series' first ones. Games only grow, so a game's room only shrinks.
class RecordingRoom {
public:
    RecordingRoom(std::size_t games, std::int64_t most_turns)
        : most_(most_turns), pieces_(games), first_without_(games) {}

    void add(std::size_t game, std::int64_t pieces) {
        pieces_[game] += pieces;
        total_ += pieces;
    }

    std::int64_t of(std::size_t game) {
        if (game >= first_without_) return 0;
        if (total_ < most_) return most_;
        std::int64_t room = most_;
        for (std::size_t earlier = 0; earlier < game && room > 0; ++earlier) room -= pieces_[earlier];
        if (room <= 0) first_without_ = game;
        return std::max<std::int64_t>(room, 0);
    }

private:
    std::int64_t most_;
    std::vector<std::atomic<std::int64_t>> pieces_;
    std::atomic<std::int64_t> total_ = 0;
    std::atomic<std::size_t> first_without_;
};

void cut_to(GameRecord& record, std::int64_t turns) {
    if (std::ssize(record.turns) > turns) record.turns.resize(turns);
}

}  // namespace

SeriesResult play_recorded(const Player& player, const Series& series, std::int64_t most_turns, Executor& executor,
                           const SeriesProgress& progress) {
    SeriesResult result{std::vector<GameResult>(series.games), std::vector<GameRecord>(series.games)};
    RecordingRoom room(series.games, most_turns);
    const auto record_of = [&](std::size_t game) { return room.of(game) > 0 ? &result.records[game] : nullptr; };
    const auto on_progress = [&](std::size_t game, int games, std::int64_t pieces) {
        room.add(game, pieces);
        cut_to(result.records[game], room.of(game));
        if (games > 0) result.records[game].turns.shrink_to_fit();
        progress(games, pieces);
    };
    if (const BatchPlayer* together = as_batch_player(player)) {
        together->play({series, 0, result.games, record_of, on_progress});
    } else {
        executor.for_each(series.games, [&](std::size_t game) {
            result.games[game] = play_game(player, series, game, record_of(game), executor,
                                           [&](int games, std::int64_t pieces) { on_progress(game, games, pieces); });
        });
    }
    std::size_t kept = 0;
    for (std::int64_t left = most_turns; kept < series.games && left > 0; left -= result.games[kept++].pieces) {
        GameRecord& record = result.records[kept];
        cut_to(record, left);
        if (std::ssize(record.turns) == result.games[kept].pieces) record.final_score = result.games[kept].score;
    }
    result.records.resize(kept);
    return result;
}

}  // namespace longbar::api
