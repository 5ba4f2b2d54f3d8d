#pragma once

#include "core/board.hpp"
#include "core/move.hpp"

namespace longbar {

// Where a piece comes to rest when it falls from far above column x. It may stick out of the top.
Placement dropped(const Board& board, Orientation orientation, int x);

inline bool is_straight_drop(const Board& board, Placement placement) {
    return dropped(board, placement.orientation, placement.x) == placement;
}

// The straight drops that stay within `height` rows before any row clears, by orientation and then from the left.
MoveList straight_drops(const Board& board, Piece piece, int height = kRows);

}  // namespace longbar
