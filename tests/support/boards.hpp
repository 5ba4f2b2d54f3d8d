#pragma once

#include <ostream>
#include <string_view>

#include "core/board.hpp"
#include "core/random.hpp"

namespace longbar {

// The bottom rows of a board, ten characters each, with # for a block.
Board drawn_board(std::string_view rows);

// A ragged stack with holes and overhangs, and no full row.
Board random_board(Random& random, int max_height);

std::ostream& operator<<(std::ostream& out, const Board& board);
std::ostream& operator<<(std::ostream& out, Placement placement);

}  // namespace longbar
