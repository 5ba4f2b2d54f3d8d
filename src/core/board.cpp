#include "core/board.hpp"

#include <algorithm>

namespace longbar {

int Board::max_height() const {
    Column any = 0;
    for (const Column column : columns) any |= column;
    return height_of(any);
}

int Board::cell_count() const {
    int count = 0;
    for (const Column column : columns) count += std::popcount(column & kVisibleRows);
    return count;
}

bool Board::fits(Placement placement) const {
    return std::ranges::all_of(placement.cells(), [this](Cell cell) {
        return cell.column >= 0 && cell.column < kColumns && cell.row >= -kHiddenRows && cell.row < kRows &&
               !filled(cell.row, cell.column);
    });
}

void Board::remove_rows(Column rows) {
    // From the top down, so that the rows still to go keep their place.
    while (rows != 0) {
        const Column row = std::bit_floor(rows);
        const Column staying = (row - 1) | ~kVisibleRows;
        for (Column& column : columns) column = (column & staying) | (((column & kVisibleRows) >> 1) & ~staying);
        rows ^= row;
    }
}

int Board::lock(Placement placement) {
    add(placement);
    const Column rows = full_rows();
    remove_rows(rows);
    return std::popcount(rows);
}

}  // namespace longbar
