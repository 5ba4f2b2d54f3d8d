#include "review/explain/facts.hpp"

#include <algorithm>

#include "people/stack_shape.hpp"

namespace longbar::facts {

namespace {

using Found = std::optional<Fact>;
using enum Fact::Kind;

constexpr int kHighRows = 10;
constexpr int kOnlyAnIFits = 3;

// The column for which `measure` is greatest, if that is above 0.
template <class Measure>
std::optional<int> column_of_most(Measure measure) {
    int most = 0;
    for (int column = 1; column < kColumns; ++column) {
        if (measure(column) > measure(most)) most = column;
    }
    return measure(most) > 0 ? std::optional(most) : std::nullopt;
}

Column rows_between(int low, int high) { return ((Column{1} << high) - 1) & ~((Column{1} << low) - 1); }

Board holes_in(const Landing& landing, int column) {
    return landing.marked(column, holes_of(landing.board.columns[column]));
}

Board gap_in(const Landing& landing, int column) {
    const int floor = landing.board.height(column);
    return landing.marked(column, rows_between(floor, floor + depth_of(landing.board, column)));
}

Found gap(const Landing& landing, int column) {
    const int depth = depth_of(landing.board, column);
    return Fact{depth >= kOnlyAnIFits ? BarGap : NarrowGap, column, depth, {}, gap_in(landing, column)};
}

Board missing_for_tetris(const Landing& landing, int well) {
    Board cells;
    for (int column = 0; column < kColumns; ++column) {
        const Column missing = (Column{0b1111} << landing.board.height(well)) & ~landing.board.columns[column];
        if (column != well) cells.columns[column] = landing.marked(column, missing).columns[column];
    }
    return cells;
}

// The well, or the column that will be it.
std::optional<int> well_in(const Pair& pair) {
    const std::optional<int> well = well_of(pair.before);
    return well ? well : well_of(pair.other.board);
}

Board added_to(const Pair& pair, int column) {
    const int from = std::max(pair.before.height(column) - pair.one.burnt, 0);
    return pair.one.marked(column, pair.one.board.columns[column] & rows_between(from, pair.one.board.height(column)));
}

// Alone, or with a neighbour. What leans on a wall is no spike.
int rows_above_both_sides(const Board& board, int column) {
    int rows = 0;
    for (const auto& [first, last] : {std::pair(column, column), {column - 1, column}, {column, column + 1}}) {
        if (first < 1 || last > kColumns - 2) continue;
        rows = std::max(rows, std::min(board.height(first), board.height(last)) -
                                  std::max(board.height(first - 1), board.height(last + 1)));
    }
    return rows;
}

}  // namespace

Board cells_of(Placement placement) {
    Board cells;
    cells.add(placement);
    return cells;
}

Found blocked_well(const Pair& pair) {
    const auto well = well_of(pair.before);
    if (!well) return {};
    const Board& board = pair.one.board;
    const int floor = pair.before.height(*well);
    if (board.height(*well) <= floor) return {};
    const Column added = rows_between(floor, board.height(*well));
    const auto covers = [&](const Board& any) { return covered_cells(any, *well) > covered_cells(pair.before, *well); };
    if (covers(board) && !covers(pair.other.board))
        return Fact{CoversWell,
                    *well,
                    std::popcount(pair.one.cleared) % 4,
                    {},
                    pair.one.marked(*well, added & ~board.columns[*well])};
    if (pair.other.board.height(*well) > floor || pair.one.burnt > 0 || pair.one.tetris ||
        depth_of(pair.before, *well) < 2) {
        return {};
    }
    return Fact{PlugsWell, *well, 0, {}, pair.one.marked(*well, added)};
}

Found new_hole(const Pair& pair) {
    const Board& board = pair.one.board;
    const std::optional<int> well = well_of(pair.before);
    const auto more = [&](int at) {
        const int most = std::max(covered_cells(pair.before, at), covered_cells(pair.other.board, at));
        return at == well ? 0 : covered_cells(board, at) - most;
    };
    const std::optional<int> column = column_of_most(more);
    const auto beside_well = [&](const Board& any) {
        return covered_cells(any) - (well ? covered_cells(any, *well) : 0);
    };
    if (!column || beside_well(board) <= beside_well(pair.other.board)) return {};
    Board cells = holes_in(pair.one, *column);
    cells.columns[*column] &= ~holes_of(pair.before.columns[*column]);
    return Fact{has_overhang(board, *column) ? Overhang : Hole, *column, 0, {}, cells};
}

Found burn(const Pair& pair) {
    if (pair.one.burnt <= pair.other.burnt) return {};
    Board rows;
    rows.columns.fill(pair.one.cleared);
    return Fact{Burns, 0, pair.one.burnt, {}, rows};
}

Found stays_covered(const Pair& pair) {
    const auto column = column_of_most([&](int at) {
        const int left = covered_cells(pair.other.board, at);
        return std::min(covered_cells(pair.before, at), covered_cells(pair.one.board, at)) - left;
    });
    if (!column || covered_cells(pair.other.board) >= covered_cells(pair.one.board)) return {};
    return Fact{StaysCovered, *column, 0, {}, holes_in(pair.one, *column)};
}

Found buries(const Pair& pair) {
    constexpr int kPastDigging = 5;  // blocks over a hole
    const auto column = column_of_most([&](int at) {
        const int least = std::max(blocks_over_hole(pair.before, at), blocks_over_hole(pair.other.board, at));
        const bool spared = pair.other.board.height(at) <= pair.before.height(at);
        const bool raised = pair.one.board.height(at) > pair.before.height(at);
        return covered_cells(pair.before, at) > 0 && spared && raised && least < kPastDigging
                   ? blocks_over_hole(pair.one.board, at) - least
                   : 0;
    });
    return column ? Found(Fact{Buries, *column, 0, {}, holes_in(pair.one, *column)}) : Found{};
}

Found bar_gap(const Pair& pair) {
    const std::optional<int> well = well_in(pair);
    int more = 0;
    std::optional<int> found;
    for (int column = 0; column < kColumns; ++column) {
        const auto needs_bar = [&](const Landing& landing) {
            return column != well && depth_of(landing.board, column) >= kOnlyAnIFits;
        };
        more += static_cast<int>(needs_bar(pair.one)) - static_cast<int>(needs_bar(pair.other));
        if (needs_bar(pair.one) && !needs_bar(pair.other)) found = column;
    }
    return more > 0 && found != well_of(pair.one.board) ? gap(pair.one, *found) : Found{};
}

Found not_ready(const Pair& pair) {
    if (pair.one.tetris || !is_tetris_ready(pair.other.board) || is_tetris_ready(pair.one.board)) return {};
    const int well = column_of_most([&](int at) { return kCells - cells_to_ready(pair.one.board, at); }).value_or(0);
    return Fact{NotReady, well, 0, {}, missing_for_tetris(pair.one, well)};
}

Found far_from_ready(const Pair& pair) {
    constexpr int kNear = 8;
    const auto well = well_of(pair.other.board);
    if (!well || pair.one.tetris || covered_cells(pair.other.board) > 0) return {};
    const int cells = cells_to_ready(pair.one.board, *well);
    const int fewer = cells_to_ready(pair.other.board, *well);
    if (fewer >= cells || fewer > kNear || is_tetris_ready(pair.one.board)) return {};
    return Fact{FarFromReady, *well, cells, {}, missing_for_tetris(pair.one, *well)};
}

Found stays_high(const Pair& pair) {
    const int height = pair.one.board.max_height();
    if (pair.other.burnt <= pair.one.burnt || pair.other.board.max_height() > height - 2 || pair.one.tetris ||
        height < std::min(pair.hard_rows + 3, kHighRows)) {
        return {};
    }
    const int column = *column_of_most([&](int at) { return pair.one.board.height(at); });
    return Fact{Height, column, height, {}, pair.one.marked(column, rows_between(height - 1, height))};
}

Found tower(const Pair& pair) {
    const Board& board = pair.one.board;
    const int top = board.max_height();
    const int least_gap = top >= std::min(pair.hard_rows + 4, kHighRows + 3) ? 1 : top >= pair.hard_rows ? 2 : 3;
    const int column = column_of_most([&](int at) { return board.height(at); }).value_or(0);
    if (top - pair.other.board.max_height() < least_gap || top <= pair.before.height(column)) return {};
    return Fact{Tower, column, top, {}, added_to(pair, column)};
}

Found spike(const Pair& pair) {
    const Board& board = pair.one.board;
    const auto column = column_of_most([&](int at) {
        const int rows = rows_above_both_sides(board, at);
        const bool own =
            board.height(at) > pair.before.height(at) && rows > rows_above_both_sides(pair.other.board, at);
        return own && rows >= 2 ? rows * kRows + board.height(at) : 0;
    });
    if (!column) return {};
    return Fact{Spike, *column, rows_above_both_sides(board, *column), {}, added_to(pair, *column)};
}

Found low_left(const Pair& pair) {
    const auto lag = [](const Board& board) {
        return std::max({board.height(2), board.height(3), board.height(4)}) - board.height(0);
    };
    const Board& board = pair.one.board;
    const int rows = lag(board);
    if (rows < 2 || rows + board.height(0) < pair.hard_rows || lag(pair.other.board) > rows - 2 ||
        well_of(pair.before) == 0 || pair.other.board.height(0) <= pair.before.height(0)) {
        return {};
    }
    return Fact{LowLeft, 0, rows, {}, pair.one.marked(0, rows_between(board.height(0), board.height(0) + rows))};
}

Found narrow_gap(const Pair& pair) {
    const std::optional<int> well = well_in(pair);
    const Board& board = pair.one.board;
    const auto column = column_of_most([&](int at) {
        const int least = std::max(depth_of(pair.other.board, at), 1);
        return at == well || at == well_of(board) ? 0 : depth_of(board, at) - least;
    });
    return column && bumpiness(board, well) > bumpiness(pair.other.board, well) ? gap(pair.one, *column) : Found{};
}

Found no_spot(const Pair& pair) {
    const std::optional<int> well = well_of(pair.before);
    int more = 0;
    Found found;
    for (const Piece piece : kPieces) {
        const bool has = has_clean_drop(pair.one.board, piece, well);
        const bool other_has = has_clean_drop(pair.other.board, piece, well);
        more += static_cast<int>(other_has) - static_cast<int>(has);
        if (other_has && !has) found = Fact{.kind = NoSpot, .piece = piece};
    }
    return more > 0 ? found : Found{};
}

Found step(const Pair& pair) {
    const std::optional<int> well = well_in(pair);
    const Board& board = pair.one.board;
    const auto rows = [&](const Board& any, int at) {
        return at == 0 || at == well || at - 1 == well ? 0 : std::abs(any.height(at) - any.height(at - 1));
    };
    const auto column =
        column_of_most([&](int at) { return rows(board, at) - std::max(rows(pair.other.board, at), 2); });
    if (!column || bumpiness(board, well) <= bumpiness(pair.other.board, well)) return {};
    const int low = board.height(*column) < board.height(*column - 1) ? *column : *column - 1;
    const Column beside = rows_between(board.height(low), board.height(low) + rows(board, *column));
    return Fact{Step, *column, rows(board, *column), {}, pair.one.marked(low, beside)};
}

}  // namespace longbar::facts
