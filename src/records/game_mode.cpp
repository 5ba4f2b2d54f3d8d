#include "records/game_mode.hpp"

#include <algorithm>

namespace longbar {

namespace {

bool show_alike(const Board& a, const Board& b) {
    return std::ranges::equal(a.columns, b.columns, [](Column p, Column q) { return ((p ^ q) & kVisibleRows) == 0; });
}

bool has_risen(const Board& stack, const Board& later) {
    for (int rows = 1; rows <= kMostRowsRisen; ++rows) {
        if (const auto board = risen(stack, rows, later); board && show_alike(*board, later)) return true;
    }
    return false;
}

}  // namespace

GameMode mode_of(std::span<const Turn> turns) {
    const auto is_walled = [](const Turn& turn) { return walls_of(turn.board) != Board{}; };
    int rises = 0;
    int refills = 0;
    for (const Turn& turn : turns) {
        if ((turn.board.full_rows() & row_bit(kRows - 1)) != 0) return GameMode::Floor;
        if (&turn == &turns.back()) break;
        const Turn& later = (&turn)[1];
        Board stack = turn.board;
        refills += lock_above_floor(stack, turn.placement) > 0 && is_walled(turn) && is_walled(later) ? 1 : 0;
        // A table marks every rise as a gap. But after a true gap, an empty field may well have such rows.
        const bool telling = !later.after_gap || stack.cell_count() > 0;
        rises += telling && !show_alike(stack, later.board) && has_risen(stack, later.board) ? 1 : 0;
    }
    const bool opens_walled = !turns.empty() && is_walled(turns[0]) && walls_of(turns[0].board) == turns[0].board;
    if ((refills > 0 || opens_walled) && std::ranges::all_of(turns, is_walled)) return GameMode::Crunch;
    return rises > 0 ? GameMode::Garbage : GameMode::Standard;
}

std::string_view name_of(GameMode mode) {
    return std::array{"standard", "Floor", "Crunch", "Garbage"}[static_cast<int>(mode)];
}

Status check_standard_mode(const GameRecord& record) {
    const GameMode mode = mode_of(record.turns);
    if (mode == GameMode::Standard) return {};
    return fail("game {} of player {} is in a {} mode, whose moves Longbar reads but cannot grade", record.game,
                record.player, name_of(mode));
}

Board with_floor_broken(Board stack) {
    stack.columns[0] &= ~((Column{1} << std::countr_one(stack.full_rows())) - 1);
    return stack;
}

int lock_above_floor(Board& stack, Placement placement) {
    const Column first_column = stack.columns[0];
    stack = with_floor_broken(stack);
    const Column floor = first_column ^ stack.columns[0];
    const int rows = lock_piece(stack, placement, RuleSet::Nes);
    stack.columns[0] |= floor;
    return rows;
}

Board walls_of(const Board& stack) {
    Board walls;
    for (const auto& [first, step] : {std::pair(0, 1), {kColumns - 1, -1}}) {
        for (int x = first; x != first + step * kColumns / 2 && (~stack.columns[x] & kVisibleRows) == 0; x += step)
            walls.columns[x] = kVisibleRows;
    }
    return walls;
}

std::optional<Board> risen(const Board& stack, int rows, const Board& later) {
    const Column bottom = (Column{1} << rows) - 1;
    Board board;
    Column holed = 0;
    for (int x = 0; x < kColumns; ++x) {
        const Column holes = ~later.columns[x] & bottom;
        if ((holes & holed) != 0) return std::nullopt;
        holed |= holes;
        board.columns[x] = (stack.columns[x] << rows | (bottom & ~holes)) & kVisibleRows;
    }
    return board;
}

}  // namespace longbar
