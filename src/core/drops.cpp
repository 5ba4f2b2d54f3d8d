#include "core/drops.hpp"

#include <algorithm>

namespace longbar {

Placement dropped(const Board& board, Orientation orientation, int x) {
    int y = kRows;
    for (const Cell offset : offsets_of(orientation)) {
        y = std::min(y, kRows - 1 - board.height(x + offset.column) - offset.row);
    }
    return Placement{orientation}.moved(x, y);
}

MoveList straight_drops(const Board& board, Piece piece, int height) {
    MoveList moves;
    for (int turns = 0; turns < orientation_count(piece); ++turns) {
        const Orientation orientation = turned(first_orientation(piece), turns);
        const Cells& offsets = offsets_of(orientation);
        const auto [left, right] = std::ranges::minmax(offsets, {}, &Cell::column);
        for (int x = -left.column; x + right.column < kColumns; ++x) {
            const Placement placement = dropped(board, orientation, x);
            if (placement.y + offsets.front().row >= kRows - height) moves.push_back({placement});
        }
    }
    return moves;
}

}  // namespace longbar
