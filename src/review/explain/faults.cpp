// What is wrong with the played move, and how much each thing tells a player.

#include <algorithm>

#include "people/stack_shape.hpp"
#include "review/explain/comparison.hpp"

namespace longbar {

namespace {

using enum Fact::Kind;

constexpr double kDecisive = 100;
constexpr double kPassing = 0.55;   // for a fault that the next piece mends
constexpr double kPutOff = 0.25;    // for a burn that both moves come to, one of them a piece later
constexpr double kIndirect = 0.62;  // for one that only the next piece brings
constexpr double kForNext = 1.5;

double weight_of(const Fact& fact, const facts::Pair& pair) {
    const bool top_speed = pair.hard_rows <= facts::kTopSpeedRows;
    const int higher = pair.one.board.max_height() - pair.other.board.max_height();
    const int in_the_way = std::max(pair.one.board.height(fact.column) - pair.hard_rows, 0);
    const bool under_spawn = fact.column >= 3 && fact.column <= 6;
    switch (fact.kind) {
        case CoversWell: return top_speed ? 40 : 62;
        case PlugsWell: return top_speed ? 25 : 50;
        case Hole: return 58;
        case Overhang: return 50;
        case Burns:
            if (top_speed) return 0;
            if (pair.other.burnt > 0) return 15 * (fact.count - pair.other.burnt);
            return covered_cells(pair.before) > 0 ? 14 + 4 * fact.count : 38 + 6 * fact.count;
        case StaysCovered: return 44;
        case BarGap: return 40;
        case NotReady: return top_speed ? 12 : 36;
        case Buries: return 30;
        case Height: return 18 + 6 * higher;
        case Tower: return (5 * higher + 1.5 * in_the_way) * (fact.column < 2 ? 0.7 : 1);
        case Spike: return 8 * fact.count + in_the_way + (under_spawn ? 6 : 2);
        case LowLeft: return 10 + 4 * fact.count + (pair.hard_rows < 7 ? 8 : 0);
        case NarrowGap: return 21;
        case NoSpot: return 14;
        case FarFromReady: return top_speed ? 0 : 13;
        case Step: return 3 * fact.count;
        default: return 0;
    }
}

class Faults {
public:
    Faults(const Comparison& moves, bool for_next) : moves_(moves), for_next_(for_next ? kForNext : 1) {}

    Telling worst() && {
        if (moves_.next && moves_.played.next_moves.empty())
            return {moves_.of_next(NextHasNoRoom, facts::cells_of(moves_.played.placement)), kDecisive};
        if (const std::optional<Fact> lost = lost_tetris()) return {lost, kDecisive};
        look_at_the_boards();
        if (Telling gap = moves_.filled_gap(); gap.fact && moves_.played.landing.cleared == 0) {
            gap.fact->kind = LeavesGap;
            const int column = gap.fact->column;
            const bool lasts = moves_.played.later().board.height(column) <= moves_.before.height(column);
            worst_.offer(gap.fact, gap.weight * (lasts ? 1 : kPassing));
        }
        if (!moves_.next) return worst_;
        if (moves_.is_top_speed() && moves_.played.later().tetris && !moves_.played.landing.tetris &&
            !moves_.better.later().tetris) {
            worst_.offer(moves_.of_next(CountsOnNext), 55);
        }
        worst_.offer(no_spot_for_next(), 48 * for_next_);
        worst_.offer(no_dig_for_next(), 34 * for_next_);
        worst_.offer(not_ready_with_next(), (moves_.is_top_speed() ? 8 : 30) * for_next_);
        worst_.offer(taken_spot(), 13 * for_next_);
        look_past_the_next();
        return worst_;
    }

private:
    // A fault counts in full if it is still there once the judge has put the next piece on both boards.
    void look_at_the_boards() {
        using namespace facts;
        const Landing played = moves_.played.later();
        const Landing better = moves_.better.later();
        const Pair later{moves_.before, played, better, moves_.hard_rows};
        for (const Look look : {blocked_well, new_hole, burn, stays_covered, bar_gap, not_ready, buries, stays_high,
                                tower, spike, low_left, narrow_gap, no_spot, far_from_ready, step}) {
            const std::optional<Fact> found = look(moves_.now());
            if (!found) continue;
            const double passing = found->kind == Burns || found->kind == Height ? kPutOff : kPassing;
            worst_.offer(found, weight_of(*found, moves_.now()) * (look(later) ? 1 : passing));
        }
    }

    // What is wrong even after the next piece's best move.
    void look_past_the_next() {
        using namespace facts;
        const Prospect& move = moves_.played;
        if (!move.follow_up) return;
        const Landing played = Landing{move.landing.board}.then(*move.follow_up);
        Landing better = moves_.better.later();
        better.burnt = std::max(better.burnt - move.landing.burnt, 0);
        const Pair pair{move.landing.board, played, better, moves_.hard_rows};
        for (const Look look : {blocked_well, new_hole, burn, bar_gap, spike}) {
            std::optional<Fact> found = look(pair);
            if (!found || look(moves_.now())) continue;
            found->after = move.follow_up;
            found->cells = {};
            worst_.offer(found, weight_of(*found, pair) * kIndirect * for_next_);
        }
    }

    template <class Test>
    bool next_can(Test test) const {
        return std::ranges::any_of(moves_.played.next_moves,
                                   [&](Placement move) { return test(moves_.played.landing.then(move)); });
    }

    std::optional<Fact> lost_tetris() const {
        const bool now = moves_.better.landing.tetris;
        if (moves_.played.landing.tetris || !moves_.better.later().tetris) return {};
        if (!now && next_can([](const Landing& after) { return after.tetris; })) return {};
        if (auto found = now ? std::nullopt : facts::blocked_well(moves_.now())) return found;
        if (auto found = facts::burn(moves_.now())) return found;
        if (now) return Fact{.kind = NoTetris, .cells = facts::cells_of(moves_.better.placement)};
        const std::optional<Fact> gaps = facts::not_ready(moves_.now());
        return moves_.of_next(NextHasNoTetris, gaps ? gaps->cells : Board{});
    }

    std::optional<Fact> no_spot_for_next() const {
        const std::optional<int> well = well_of(moves_.before);
        const auto clean = [&](Placement move) { return is_clean(moves_.played.landing.board, move, well); };
        if (!is_clean(moves_.better.landing.board, *moves_.better.follow_up, well) ||
            std::ranges::any_of(moves_.played.next_moves, clean)) {
            return {};
        }
        return moves_.of_next(NextHasNoSpot);
    }

    std::optional<Fact> no_dig_for_next() const {
        const Landing& played = moves_.played.landing;
        const Board later = moves_.better.later().board;
        const int covered = covered_cells(played.board);
        if (covered_cells(later) >= std::min(covered, covered_cells(moves_.better.landing.board)) ||
            covered > covered_cells(moves_.before) ||
            next_can([&](const Landing& after) { return covered_cells(after.board) < covered; })) {
            return {};
        }
        Board holes;
        for (int column = 0; column < kColumns; ++column) {
            const Column cells = holes_of(played.board.columns[column]);
            if (covered_cells(later, column) < std::popcount(cells))
                holes.columns[column] = played.marked(column, cells).columns[column];
        }
        return moves_.of_next(NextCannotDig, holes);
    }

    std::optional<Fact> not_ready_with_next() const {
        const auto ready = [](const Landing& after) { return after.tetris || is_tetris_ready(after.board); };
        if (ready(moves_.played.landing) || is_tetris_ready(moves_.better.landing.board) ||
            !is_tetris_ready(moves_.better.later().board) || next_can(ready)) {
            return {};
        }
        return moves_.of_next(NextIsNotReady);
    }

    std::optional<Fact> taken_spot() const {
        const std::optional<Placement> spot = moves_.lost_spot();
        const auto is_taken = [&](Cell cell) {
            return std::ranges::count(moves_.played.placement.cells(), cell.column, &Cell::column) > 0;
        };
        if (!spot || !moves_.was_there(*spot) || std::ranges::none_of(spot->cells(), is_taken)) return {};
        return Fact{.kind = TakesSpot, .piece = *moves_.next, .cells = facts::cells_of(*spot), .spot = spot};
    }

    const Comparison& moves_;
    double for_next_;
    Telling worst_;
};

}  // namespace

Telling worst_fault(const Comparison& moves, bool for_next) { return Faults(moves, for_next).worst(); }

}  // namespace longbar
