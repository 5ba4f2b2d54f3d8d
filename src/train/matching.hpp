#pragma once

#include <functional>
#include <string>
#include <vector>

#include "arena/move_match.hpp"
#include "core/executor.hpp"

namespace longbar {

// It points into a game that has rules.
struct RecordedMove {
    const GameRecord* game;
    const Turn* turn;
};

// Where one player ranks each recorded move.
struct Ranking {
    std::string player;
    std::vector<std::optional<int>> ranks;
    MoveMatch match;
};

// `on_progress` is called now and then, from any thread, with the count of moves done.
Ranking rank_moves(const Player& player, std::string name, std::span<const RecordedMove> moves, Executor& executor,
                   const std::function<void(std::size_t)>& on_progress);

// A row for each move, and a column of ranks for each player.
std::string format_rankings_csv(std::span<const RecordedMove> moves, std::span<const Ranking> rankings);

}  // namespace longbar
