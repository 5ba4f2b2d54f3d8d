#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "arena/game.hpp"
#include "core/executor.hpp"

namespace longbar {

// A series of games. Game i meets the same pieces whoever plays it.
struct Series {
    Rules rules;
    std::uint64_t seed = 1;
    std::size_t games = 100;
    bool on_console = false;  // frame by frame with the NES's own generator, in place of a placement at a time
    bool record = false;
    GameStart start;
    bool gym_seeds = false;  // each game draws a TetrisGYM seed of its own

    GameStart start_of(std::size_t game) const;
};

struct SeriesResult {
    std::vector<GameResult> games;    // in order; those that a stop cut short are Unfinished
    std::vector<GameRecord> records;  // if asked for
};

// Called from any thread as play goes on, with the games finished and the pieces played since the last call.
using SeriesProgress = std::function<void(int games, std::int64_t pieces)>;

// One game of the series, into `record` if that is not null.
GameResult play_game(const Player& player, const Series& series, std::size_t index, GameRecord* record,
                     const Executor& executor, const SeriesProgress& progress = {});

// Some games of the series, unrecorded. Under research rules a linear player is faster with many than one by one.
std::vector<GameResult> play_games(const Player& player, const Series& series, std::size_t first, std::size_t count,
                                   Executor& executor, const SeriesProgress& progress = {});

SeriesResult play_series(const Player& player, const Series& series, Executor& executor,
                         const SeriesProgress& progress = {});

}  // namespace longbar
