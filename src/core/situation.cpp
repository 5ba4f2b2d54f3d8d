#include "core/situation.hpp"

#include <algorithm>

namespace longbar {

namespace {

// The NES tests just the four rows round the pivot, from the top. A full top row is removed wrongly: the whole field
// sinks by a row, the floor row is lost, and the full row is met and counted again by the next test.
int clear_as_the_nes_does(Board& board, int pivot_row) {
    int cleared = 0;
    const int first = std::max(pivot_row - 2, 0);
    for (int row = first; row < std::min(first + 4, kRows); ++row) {
        if ((board.full_rows() & row_bit(row)) == 0) continue;
        ++cleared;
        if (row > 0) {
            board.remove_rows(row_bit(row));
        } else {
            for (Column& column : board.columns) column = (column >> 1) & ~row_bit(0);
        }
    }
    return cleared;
}

}  // namespace

int lock_piece(Board& board, Placement placement, RuleSet set) {
    if (set != RuleSet::Nes) return board.lock(placement);
    board.add(placement);
    return board.full_rows() == 0 ? 0 : clear_as_the_nes_does(board, placement.y);
}

Clear play_move(Situation& situation, Move move) {
    situation.das_charge = move.das_charge;
    const int rows = lock_piece(situation.board, move.placement, situation.rules.set);
    if (rows == 0) return {};
    const std::int64_t lines_before = std::exchange(situation.lines, situation.lines + rows);
    const bool research = situation.rules.set == RuleSet::Research;
    if (!research) situation.level = level_after(situation.level, lines_before, rows);
    const int points = research ? rows : clear_points(std::min(rows, 4), situation.level);
    situation.score += points;
    return {rows, points};
}

}  // namespace longbar
