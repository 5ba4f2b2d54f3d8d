#pragma once

#include <optional>
#include <vector>

#include "core/board.hpp"

// A Board used as a set of cells in view.
namespace longbar {

template <class Combine>
constexpr Board combined(const Board& a, const Board& b, Combine combine) {
    Board result;
    for (int x = 0; x < kColumns; ++x) result.columns[x] = combine(a.columns[x], b.columns[x]) & kVisibleRows;
    return result;
}

constexpr Board either(const Board& a, const Board& b) {
    return combined(a, b, [](Column p, Column q) { return p | q; });
}
constexpr Board both(const Board& a, const Board& b) {
    return combined(a, b, [](Column p, Column q) { return p & q; });
}
constexpr Board without(const Board& a, const Board& b) {
    return combined(a, b, [](Column p, Column q) { return p & ~q; });
}
constexpr Board differing(const Board& a, const Board& b) {
    return combined(a, b, [](Column p, Column q) { return p ^ q; });
}

constexpr Board cells_of(Placement placement) {
    Board cells;
    cells.add(placement);
    return cells;
}

constexpr Board whole_rows(Column rows) {
    Board cells;
    cells.columns.fill(rows);
    return cells;
}

constexpr Column rows_of(const Board& cells) {
    Column rows = 0;
    for (const Column column : cells.columns) rows |= column;
    return rows & kVisibleRows;
}

constexpr unsigned columns_of(const Board& cells) {
    unsigned columns = 0;
    for (int x = 0; x < kColumns; ++x) columns |= cells.columns[x] != 0 ? 1U << x : 0;
    return columns;
}

constexpr int lowest_row_of(const Board& cells) { return kRows - 1 - std::countr_zero(rows_of(cells)); }

// Cells are counted row by row from the top.
constexpr bool has_cell(const Board& cells, int cell) { return cells.filled(cell / kColumns, cell % kColumns); }
constexpr void add_cell(Board& cells, int cell) { cells.fill(cell / kColumns, cell % kColumns); }

template <class Visit>
constexpr void for_each_cell(const Board& cells, Visit visit) {
    for (int x = 0; x < kColumns; ++x) {
        for (Column rest = cells.columns[x] & kVisibleRows; rest != 0; rest &= rest - 1)
            visit((kRows - 1 - std::countr_zero(rest)) * kColumns + x);
    }
}

// Those of the cells that lie on the floor or on a block.
constexpr Board supported(const Board& cells, const Board& stack) {
    return combined(cells, stack, [](Column cell, Column under) { return cell & (under << 1 | 1); });
}
constexpr bool is_supported(const Board& cells, const Board& stack) { return rows_of(supported(cells, stack)) != 0; }

constexpr bool look_alike(const Board& a, const Board& b) { return rows_of(differing(a, b)) == 0; }
constexpr bool is_within(const Board& cells, const Board& area) { return rows_of(without(cells, area)) == 0; }

// Enough to hide a piece. Broadcasts put panels in the top rows, where a stack seldom is.
constexpr bool is_much_covered(const Board& covered) {
    int count = 0;
    for (const Column column : covered.columns) count += std::popcount(column & (row_bit(3) - 1));
    return count > 8;
}

// A piece brings four cells and a line takes ten. So whatever the lines, a stack has an even number of blocks.
inline bool suits_stack(std::optional<std::int64_t> lines, const Board& stack) {
    return lines ? (stack.cell_count() + kColumns * *lines) % 4 == 0 : stack.cell_count() % 2 == 0;
}

// The cells, and those that touch them by a side or a corner.
Board neighbourhood(const Board& cells);

// The cells of `cells` that are joined to `seed` by sides or corners.
Board cluster_of(const Board& cells, Board seed);

// From the left.
std::vector<Board> clusters_of(Board cells);

// A stack has no empty row inside it, so whatever is above the lowest one is falling or is not a block.
constexpr Board below_first_empty_row(Board cells) {
    const Column rows = (Column{1} << std::countr_one(rows_of(cells))) - 1;
    for (Column& column : cells.columns) column &= rows;
    return cells;
}

// A number that tells one turn from any other.
std::uint64_t key_of(const Board& stack, Placement placement);

constexpr Board aloft(const Board& cells) { return without(cells, below_first_empty_row(cells)); }

}  // namespace longbar
