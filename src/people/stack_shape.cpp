#include "people/stack_shape.hpp"

#include <algorithm>

#include "core/drops.hpp"

namespace longbar {

int covered_cells(const Board& board, int column) { return std::popcount(holes_of(board.columns[column])); }

int covered_cells(const Board& board) {
    int cells = 0;
    for (int column = 0; column < kColumns; ++column) cells += covered_cells(board, column);
    return cells;
}

bool has_overhang(const Board& board, int column) {
    const int level = height_of(holes_of(board.columns[column]));
    for (const int side : {-1, 1}) {
        for (int beside = column + side; level > 0 && beside >= 0 && beside < kColumns; beside += side) {
            if (board.height(beside) < level) return true;
            if (board.filled(kRows - level, beside)) break;
        }
    }
    return false;
}

int blocks_over_hole(const Board& board, int column) {
    const Column holes = holes_of(board.columns[column]);
    return holes == 0 ? 0 : board.height(column) - height_of(holes);
}

int wall_height(const Board& board, int column) {
    return column < 0 || column >= kColumns ? kRows : board.height(column);
}

int depth_of(const Board& board, int column) {
    return std::min(wall_height(board, column - 1), wall_height(board, column + 1)) - board.height(column);
}

std::optional<int> well_of(const Board& board) {
    constexpr int kRight = kColumns - 1;
    int lowest = kRight;
    for (int column = 0; column < kRight; ++column) {
        if (board.height(column) < board.height(lowest)) lowest = column;
    }
    if (lowest == kRight) return board.max_height() >= board.height(kRight) + 2 ? std::optional(kRight) : std::nullopt;
    // A right well with something in it is still the well.
    if (covered_cells(board, kRight) >= 2 && depth_of(board, lowest) < 4) return std::nullopt;
    return depth_of(board, lowest) >= 3 ? std::optional(lowest) : std::nullopt;
}

bool is_tetris_ready(const Board& board) {
    for (int column = 0; column < kColumns; ++column) {
        if (board.height(column) + 4 <= kRows && cells_to_ready(board, column) == 0) return true;
    }
    return false;
}

int cells_to_ready(const Board& board, int well) {
    const Column rows = Column{0b1111} << board.height(well);
    int cells = 0;
    for (int column = 0; column < kColumns; ++column) {
        if (column != well) cells += std::popcount(rows & ~board.columns[column]);
    }
    return cells;
}

int bumpiness(const Board& board, std::optional<int> well) {
    int steps = 0;
    for (int column = 1; column < kColumns; ++column) {
        if (column != well && column - 1 != well) steps += std::abs(board.height(column) - board.height(column - 1));
    }
    return steps;
}

bool is_clean(const Board& board, Placement placement, std::optional<int> well) {
    Board after = board;
    after.lock(placement);
    return covered_cells(after) <= covered_cells(board) && (!well || after.height(*well) <= board.height(*well));
}

bool has_clean_drop(const Board& board, Piece piece, std::optional<int> well) {
    return std::ranges::any_of(straight_drops(board, piece),
                               [&](Move move) { return is_clean(board, move.placement, well); });
}

}  // namespace longbar
