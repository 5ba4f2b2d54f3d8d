#pragma once

#include <vector>

#include "core/board.hpp"

namespace longbar {

// What add_board_inputs gives, found cell by cell.
std::vector<int> plain_value_inputs(const Board& board);

}  // namespace longbar
