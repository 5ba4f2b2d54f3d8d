#include "review/explain/contrast.hpp"

#include <algorithm>

#include "people/stack_shape.hpp"
#include "review/explain/facts.hpp"

namespace longbar {

namespace {

using enum Fact::Kind;

bool share_a_column(Placement one, Placement other) {
    return std::ranges::any_of(
        one.cells(), [&](Cell cell) { return std::ranges::count(other.cells(), cell.column, &Cell::column) > 0; });
}

class Comparison {
public:
    using Found = std::optional<Fact>;

    Comparison(const Situation& situation, const Prospect& played, const Prospect& better)
        : before_(situation.board),
          next_(better.follow_up ? situation.next : std::nullopt),
          played_(played),
          better_(better),
          hard_rows_(situation.rules.set != RuleSet::Nes || situation.gravity().frames > 4
                         ? kRows
                         : 1 + 2 * situation.gravity().frames) {}

    Found fault(bool for_next) const {
        using namespace facts;
        if (next_ && played_.next_moves.empty()) return of_next(NextHasNoRoom, facts::cells_of(played_.placement));
        if (Found found = lost_tetris()) return found;
        if (Found found = for_next ? for_the_next() : Found{}) return found;
        const std::array<Look, 3> grave{blocked_well, new_hole, burn};
        const std::array<Look, 4> plain{high_tower, stays_covered, bar_gap, not_ready};
        const std::array<Look, 4> high{stays_high, tower, low_left, buries};
        const std::array<Look, 4> fine{narrow_gap, no_spot, far_from_ready, step};
        const std::array<Look, 4> ahead{blocked_well, new_hole, burn, bar_gap};
        if (Found found = first_of(grave, true)) return found;
        if (Found found = no_spot_for_next()) return found;
        if (Found found = first_of(plain, true)) return found;
        if (Found found = first_of(grave, false)) return found;
        if (Found found = for_the_next()) return found;
        if (Found found = first_of(std::array<Look, 2>{tower, narrow_gap}, true); found && lost_spot()) return found;
        if (Found found = for_next ? taken_spot() : Found{}) return found;
        if (Found found = for_next ? after_next(ahead) : Found{}) return found;
        const bool merit_suffices = made_spot() && !drawback();
        if (for_next && merit_suffices) return {};
        if (Found found = first_of(plain, false)) return found;
        if (Found found = first_of(high, true)) return found;
        if (Found found = left_dip()) return found;
        if (Found found = after_next(ahead)) return found;
        if (Found found = taken_spot()) return found;
        if (Found found = first_of(fine, true)) return found;
        if (merit_suffices) return {};
        if (Found found = first_of(high, false)) return found;
        return first_of(fine, false);
    }

    // What a player would ask about.
    Found drawback() const {
        const Landing untouched{before_};
        const facts::Pair pair{before_, better_.landing, played_.landing};
        if (Found found = facts::blocked_well(pair)) return found;
        if (Found found = facts::new_hole({before_, better_.landing, untouched})) {
            const Board& played = played_.landing.board;
            if (covered_cells(played, found->column) < covered_cells(better_.landing.board, found->column) &&
                covered_cells(played) <= covered_cells(before_)) {
                return found;
            }
        }
        return facts::burn(pair);
    }

    Found merit(const Found& fault, const Found& drawback) const {
        const Board& board = better_.landing.board;
        if (better_.landing.tetris && !played_.landing.tetris) return Fact{Scores};
        if (next_ && better_.later().tetris && !better_.landing.tetris && !played_.later().tetris)
            return of_next(NextScores);
        if (Found found = drawback && drawback->kind != Burns ? repair_of(drawback->column) : Found{}) return found;
        if (!fault) return quiet_merit();
        if (fault->after) return {};
        const int column = fault->column;
        switch (fault->kind) {
            case StaysCovered: return Fact{Uncovers, column};
            case NotReady: return Fact{Ready};
            case Height: return Fact{StaysLow, 0, board.max_height()};
            case LowLeft: return Fact{Raises};
            case NextIsNotReady: return of_next(NextGetsReady);
            case NextCannotDig: return of_next(NextDigs);
            case BarGap:
            case NarrowGap: {
                const bool fills = board.height(column) > before_.height(column) &&
                                   depth_of(board, column) < depth_of(before_, column) &&
                                   covered_cells(board, column) <= covered_cells(before_, column);
                return fills && !drawback ? Found(Fact{Fills, column}) : Found{};
            }
            default: return {};
        }
    }

private:
    Fact of_next(Fact::Kind kind, const Board& cells = {}) const { return {kind, 0, 0, *next_, cells}; }

    // A fault lasts if it is still there once the judge has put the next piece on both boards.
    Found first_of(std::span<const facts::Look> looks, bool lasting) const {
        const Landing played = played_.later();
        const Landing better = better_.later();
        for (const facts::Look look : looks) {
            Found found = look({before_, played_.landing, better_.landing, hard_rows_});
            if (found && (!lasting || look({before_, played, better, hard_rows_}))) return found;
        }
        return {};
    }

    // What is wrong even after the next piece's best move.
    Found after_next(std::span<const facts::Look> looks) const {
        if (!next_ || !played_.follow_up) return {};
        const Landing played = Landing{played_.landing.board}.then(*played_.follow_up);
        Landing better = better_.later();
        better.burnt = std::max(better.burnt - played_.landing.burnt, 0);
        for (const facts::Look look : looks) {
            Found found = look({played_.landing.board, played, better, hard_rows_});
            if (!found) continue;
            found->after = played_.follow_up;
            found->cells = {};
            return found;
        }
        return {};
    }

    Found lost_tetris() const {
        const bool now = better_.landing.tetris;
        if (played_.landing.tetris || !better_.later().tetris) return {};
        if (!now && next_can([](const Landing& after) { return after.tetris; })) return {};
        const facts::Pair pair{before_, played_.landing, better_.landing};
        if (Found found = now ? Found{} : facts::blocked_well(pair)) return found;
        if (Found found = facts::burn(pair)) return found;
        if (now) return Fact{.kind = NoTetris, .cells = facts::cells_of(better_.placement)};
        const Found gaps = facts::not_ready(pair);
        return of_next(NextHasNoTetris, gaps ? gaps->cells : Board{});
    }

    template <class Test>
    bool next_can(Test test) const {
        return std::ranges::any_of(played_.next_moves,
                                   [&](Placement move) { return test(played_.landing.then(move)); });
    }

    Found no_spot_for_next() const {
        const std::optional<int> well = well_of(before_);
        if (!next_ || !is_clean(better_.landing.board, *better_.follow_up, well)) return {};
        const auto clean = [&](Placement move) { return is_clean(played_.landing.board, move, well); };
        return std::ranges::any_of(played_.next_moves, clean) ? Found{} : of_next(NextHasNoSpot);
    }

    Found for_the_next() const {
        if (!next_) return {};
        if (Found found = no_spot_for_next()) return found;
        const Board later = better_.later().board;
        const int covered = covered_cells(played_.landing.board);
        const auto digs = [&](const Landing& after) { return covered_cells(after.board) < covered; };
        if (covered_cells(later) < std::min(covered, covered_cells(better_.landing.board)) &&
            covered <= covered_cells(before_) && !next_can(digs)) {
            Board holes;
            for (int column = 0; column < kColumns; ++column) {
                const Column cells = holes_of(played_.landing.board.columns[column]);
                if (covered_cells(later, column) < std::popcount(cells))
                    holes.columns[column] = played_.landing.marked(column, cells).columns[column];
            }
            return of_next(NextCannotDig, holes);
        }
        const auto ready = [](const Landing& after) { return after.tetris || is_tetris_ready(after.board); };
        if (played_.landing.tetris || !is_tetris_ready(later) || is_tetris_ready(better_.landing.board) ||
            is_tetris_ready(played_.landing.board) || next_can(ready)) {
            return {};
        }
        return of_next(NextIsNotReady);
    }

    // Where the judge puts the next piece after the better move, if it lies well there and cannot after the played one.
    std::optional<Placement> lost_spot() const {
        if (!next_ || better_.landing.cleared != 0 || played_.landing.cleared != 0) return {};
        const std::optional<int> well = well_of(before_);
        const Placement spot = *better_.follow_up;
        const auto as_good = [&](Placement move) {
            return move.x == spot.x && move.orientation == spot.orientation &&
                   is_clean(played_.landing.board, move, well);
        };
        if (!is_clean(better_.landing.board, spot, well) || std::ranges::any_of(played_.next_moves, as_good)) return {};
        return spot;
    }

    bool was_there(Placement spot) const { return before_.rests(spot) && is_clean(before_, spot, well_of(before_)); }

    Found taken_spot() const {
        const std::optional<Placement> spot = lost_spot();
        if (!spot || !was_there(*spot) || !share_a_column(*spot, played_.placement)) return {};
        return Fact{.kind = TakesSpot, .piece = *next_, .cells = facts::cells_of(*spot), .spot = spot};
    }

    Found made_spot() const {
        const std::optional<Placement> spot = lost_spot();
        return spot && !was_there(*spot) ? Found(Fact{.kind = MakesSpot, .piece = *next_, .spot = spot}) : Found{};
    }

    // The better move goes into the dip, and leaves a flatter stack.
    Found left_dip() const {
        const Cell lowest = better_.placement.cells().back();
        const int column = lowest.column;
        const int floor = before_.height(column);
        const auto is_higher = [&](int at) { return at >= 0 && at < kColumns && before_.height(at) > floor; };
        const bool stacks_above = played_.placement.cells().back().row < lowest.row;
        if (!stacks_above || kRows - 1 - lowest.row != floor || !(is_higher(column - 1) || is_higher(column + 1)) ||
            played_.landing.board.columns[column] != before_.columns[column] || played_.landing.cleared != 0 ||
            !is_clean(before_, better_.placement, well_of(before_)) || !flatter()) {
            return {};
        }
        return Fact{LeavesDip, column, 0, {}, facts::cells_of(better_.placement)};
    }

    Found flatter() const {
        const std::optional<int> well = well_of(before_);
        const int steps = bumpiness(better_.landing.board, well);
        return steps < bumpiness(played_.landing.board, well) ? Found(Fact{StaysFlat, 0, steps}) : Found{};
    }

    // Where the played move has no fault to point at.
    Found quiet_merit() const {
        if (Found found = made_spot()) return found;
        const int left = before_.height(0);
        if (better_.landing.board.height(0) > left && played_.landing.board.height(0) <= left && hard_rows_ < kRows)
            return Fact{Raises};
        return flatter();
    }

    // How what the better move covers comes open again.
    Found repair_of(int column) const {
        constexpr int kFewCells = 6;
        const Board& board = better_.landing.board;
        const int covered = covered_cells(before_, column);
        if (covered_cells(board, column) <= covered) return {};
        if (next_ && covered_cells(better_.later().board, column) <= covered)
            return Fact{NextReopens, column, 0, *next_};
        const Column cover = board.columns[column] & ~((Column{1} << height_of(holes_of(board.columns[column]))) - 1);
        int cells = 0;
        for (const Column other : board.columns) {
            if ((cover & holes_of(other)) != 0) return {};
            cells += std::popcount(cover & ~other);
        }
        return cells <= kFewCells ? Found(Fact{ReopensSoon, column, cells}) : Found{};
    }

    const Board& before_;
    std::optional<Piece> next_;
    const Prospect& played_;
    const Prospect& better_;
    int hard_rows_;
};

}  // namespace

Contrast contrast_of(const Situation& situation, const Prospect& played, const Prospect& better, bool for_next) {
    const Comparison comparison(situation, played, better);
    Contrast contrast{comparison.fault(for_next), comparison.drawback()};
    contrast.merit = comparison.merit(contrast.fault, contrast.drawback);
    return contrast;
}

}  // namespace longbar
