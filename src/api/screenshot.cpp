#include "api/screenshot.hpp"

#include <algorithm>
#include <bit>

namespace longbar::api {

namespace {

// The rows that look like full ones of which a clear has wiped so many cells on each side of the middle.
Column rows_wiped_by(const Board& lit, int each_side) {
    Column rows = (Column{1} << lit.max_height()) - 1;
    for (int column = 0; column < kColumns; ++column) {
        const bool wiped = column >= kColumns / 2 - each_side && column < kColumns / 2 + each_side;
        rows &= wiped ? ~lit.columns[column] : lit.columns[column];
    }
    return rows;
}

// A stack may have such a gap of its own, so the rows count only if one piece could have filled them all.
Column rows_being_cleared(const Board& lit) {
    for (const int each_side : {0, 5, 4, 3, 2, 1}) {
        const Column rows = rows_wiped_by(lit, each_side);
        if (rows == 0 || std::bit_width(rows >> std::countr_zero(rows)) > 4) continue;
        Board above = lit;
        above.remove_rows((Column{1} << height_of(rows)) - 1);
        // Above empty rows a few cells are a piece, and two empty columns in the middle are a well.
        if (each_side == kColumns / 2 && above.cell_count() <= 4) continue;
        if (each_side == 1 && above.height(kColumns / 2 - 1) + above.height(kColumns / 2) == 0) continue;
        return rows;
    }
    return 0;
}

}  // namespace

SeenPosition position_in(const StillField& field) {
    Board lit = *field.board;
    const auto [stack, falling] = take_falling_piece(lit);
    const Column rows = rows_being_cleared(lit);
    // What is left above a clear may look like a piece, but it lies right on the rows that are wiped.
    const auto is_on_rows = [&](Cell cell) { return cell.row >= 0 && (row_bit(cell.row) >> 1 & rows) != 0; };
    if (falling && lit.full_rows() == 0 && std::ranges::none_of(falling->cells(), is_on_rows))
        return {stack, falling->piece(), field.next, field.level, field.lines};
    if (rows == 0) return {lit, std::nullopt, field.next, field.level, field.lines};

    lit.remove_rows(rows);
    SeenPosition after{lit, field.next, std::nullopt, field.level, field.lines, std::popcount(rows)};
    if (after.level && after.lines) after.level = level_after(*after.level, *after.lines, after.cleared);
    if (after.lines) *after.lines += after.cleared;
    return after;
}

}  // namespace longbar::api
