#pragma once

#include "core/board.hpp"

// Boards and pieces as arrays hold them: so many rows of the board, from the top.
namespace longbar::python {

// A byte 0 or 1 for each cell.
void write_cells(const Board& board, int rows, std::uint8_t* cells);

// Gives this value to the cells of the piece that are within the rows.
template <class T>
void mark_cells(Placement placement, int rows, T* cells, std::type_identity_t<T> value = 1) {
    for (const Cell offset : offsets_of(placement.orientation)) {
        const int row = placement.y + offset.row - (kRows - rows);
        if (row >= 0) cells[row * kColumns + placement.x + offset.column] = value;
    }
}

// Row and column of the four cells. Returns the end of what it wrote.
std::int8_t* write_placement(Placement placement, int rows, std::int8_t* out);

}  // namespace longbar::python
