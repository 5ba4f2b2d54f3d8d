#pragma once

#include <optional>
#include <vector>

#include "records/game_record.hpp"

namespace longbar {

// What the player faced at each turn. Where the record has no DAS charge, it is the most that the last move can leave.
std::vector<Situation> situations_of(const GameRecord& record, const Rules& rules);

// The move that ends in `placement`, if the limits allow one.
std::optional<Move> move_to(const Situation& situation, Placement placement);

}  // namespace longbar
