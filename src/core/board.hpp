#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/piece.hpp"

namespace longbar {

inline constexpr int kColumns = 10;
inline constexpr int kRows = 20;
inline constexpr int kCells = kRows * kColumns;
inline constexpr int kHiddenRows = 2;  // rows -2 and -1, where the NES keeps blocks that lock above the top

// One column of the field, or a set of rows: bit 0 is the floor (row 19), bits 20 and 21 are the hidden rows.
using Column = std::uint32_t;

inline constexpr Column kVisibleRows = (Column{1} << kRows) - 1;

constexpr Column row_bit(int row) { return Column{1} << (kRows - 1 - row); }
constexpr int height_of(Column column) { return static_cast<int>(std::bit_width(column & kVisibleRows)); }

// Every empty cell below the highest filled one is covered.
constexpr Column holes_of(Column column) { return ~column & ((Column{1} << height_of(column)) - 1); }
static_assert(holes_of(0b1001) == 0b0110);

// The settled blocks, without the falling piece.
struct Board {
    std::array<Column, kColumns> columns{};

    constexpr bool filled(int row, int column) const { return (columns[column] & row_bit(row)) != 0; }
    constexpr void fill(int row, int column) { columns[column] |= row_bit(row); }
    constexpr int height(int column) const { return height_of(columns[column]); }

    constexpr Column full_rows() const {
        Column rows = kVisibleRows;
        for (const Column column : columns) rows &= column;
        return rows;
    }

    constexpr void add(Placement placement) {
        for (const Cell cell : placement.cells()) fill(cell.row, cell.column);
    }

    int max_height() const;
    int cell_count() const;

    // Inside the walls, above the floor, no higher than the hidden rows, and on empty cells.
    bool fits(Placement placement) const;
    bool rests(Placement placement) const { return fits(placement) && !fits(placement.moved(0, 1)); }

    // Takes rows out and lets the visible rows above them down. The hidden rows stay, as on the NES.
    void remove_rows(Column rows);

    // Adds a piece and removes the full rows; returns how many. For a move in a game, see play_move.
    int lock(Placement placement);

    bool operator==(const Board&) const = default;
};

}  // namespace longbar
