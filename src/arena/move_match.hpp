#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "arena/statistics.hpp"
#include "core/executor.hpp"

namespace longbar {

// The place of a recorded move among a player's choices, from 1. Nothing if the rules and limits do not allow it.
std::optional<int> rank_of(const Player& player, const Turn& turn, const Rules& rules);

// How often a player picks the recorded move. One that it could not have made counts as a miss.
struct MoveMatch {
    std::int64_t moves = 0;
    std::int64_t first = 0;
    std::int64_t in_three = 0;
    std::int64_t unreachable = 0;

    void add(std::optional<int> rank);

    // The intervals take moves as independent, so they say nothing of other games or players.
    Estimate top1() const { return share_of(first); }
    Estimate top3() const { return share_of(in_three); }

private:
    Estimate share_of(std::int64_t count) const;
};

// Gives a game the rules that it is matched under, and the DAS charges that those imply.
void set_rules(GameRecord& game, const Rules& rules);

// It points into a game that has rules.
struct RecordedMove {
    const GameRecord* game;
    const Turn* turn;
};

// Where one player ranks each recorded move.
struct MoveRanks {
    std::string player;
    std::vector<std::optional<int>> ranks;
    MoveMatch match;
};

// `on_progress` is called now and then, from any thread, with the count of moves done.
MoveRanks rank_moves(const Player& player, std::string name, std::span<const RecordedMove> moves, Executor& executor,
                     const std::function<void(std::size_t)>& on_progress);

// A row for each move, and a column of ranks for each player.
std::string format_rankings_csv(std::span<const RecordedMove> moves, std::span<const MoveRanks> rankings);

}  // namespace longbar
