#pragma once

#include <vector>

#include "players/player.hpp"

namespace longbar {

struct RatedMove {
    Move move;
    Rating rating = 0;
};

// All legal moves, the best first. Of equal ones the earlier leads, as in play.
std::vector<RatedMove> ranked_moves(const Player& player, const Situation& situation);

}  // namespace longbar
