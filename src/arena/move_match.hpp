#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "arena/statistics.hpp"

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

}  // namespace longbar
