#include "players/linear/stack.hpp"

#include <vector>

#include "core/drops.hpp"
#include "players/linear/features.hpp"

namespace longbar {

namespace {

Drop drop_like(Placement placement) {
    const Cells cells = placement.cells();
    const auto [left, right] = std::ranges::minmax(cells, {}, &Cell::column);
    Drop drop{placement, left.column, right.column - left.column + 1, cells.back().row - cells.front().row + 1};
    for (const Cell cell : cells) {
        const int under_top = cell.row - cells.front().row;
        drop.reach[cell.column - drop.left] = under_top + 1;
        drop.cells[cell.column - drop.left] |= 1U << under_top;
    }
    for (int x = 0; x < drop.width; ++x) drop.below_top[x] = std::countr_zero(drop.cells[x]);
    return drop;
}

}  // namespace

std::span<const Drop> drops_of(Piece piece) {
    static const auto drops = [] {
        PerPiece<std::vector<Drop>> all;
        for (const Piece each : kPieces) {
            for (const Move move : straight_drops({}, each)) all[index_of(each)].push_back(drop_like(move.placement));
        }
        return all;
    }();
    return drops[index_of(piece)];
}

Stack::Stack(const Board& board) { std::ranges::transform(board.columns, columns.begin(), upside_down); }

Board Stack::board() const {
    Board board;
    for (int x = 0; x < kColumns; ++x) {
        for (int row = 0; row < kRows; ++row) board.columns[x] |= (columns[x] >> (31 - row) & 1) << row;
    }
    return board;
}

int Stack::play(const Drop& drop) {
    int top = 0;
    // A narrow piece does its last column again: that is faster than a loop whose length cannot be foreseen.
    const std::array<int, 4> xs{0, std::min(1, drop.width - 1), std::min(2, drop.width - 1), drop.width - 1};
#pragma GCC unroll 4
    for (const int x : xs) top = std::max(top, height(drop.left + x) + drop.reach[x]);
#pragma GCC unroll 4
    for (const int x : xs) columns[drop.left + x] |= drop.cells[x] << (32 - top);
    std::uint32_t full = ~0U;
#pragma GCC unroll 10
    for (const std::uint32_t column : columns) full &= column;
    int lines = 0;
    for (; full != 0; full &= full - 1, ++lines) {
        // Adding the cells above a row to themselves moves them down by one, into its place.
        const std::uint32_t row = full & -full;
#pragma GCC unroll 10
        for (std::uint32_t& column : columns) column += (column & (row - 1)) - row;
    }
    return lines;
}

}  // namespace longbar
