// What is to be said against the better move, and for it.

#include <algorithm>

#include "people/stack_shape.hpp"
#include "review/explain/comparison.hpp"

namespace longbar {

namespace {

using enum Fact::Kind;

// How what the better move covers comes open again.
std::optional<Fact> repair_of(const Comparison& moves, int column) {
    constexpr int kFewCells = 6;
    const Board& board = moves.better.landing.board;
    const int covered = covered_cells(moves.before, column);
    if (covered_cells(board, column) <= covered) return {};
    if (moves.next && covered_cells(moves.better.later().board, column) <= covered)
        return Fact{NextReopens, column, 0, *moves.next};
    const Column cover = board.columns[column] & ~((Column{1} << height_of(holes_of(board.columns[column]))) - 1);
    if (covered_cells(board) - covered_cells(board, column) > covered_cells(moves.before) - covered) return {};
    int cells = 0;
    for (const Column other : board.columns) {
        if ((cover & holes_of(other)) != 0) return {};
        cells += std::max(height_of(cover) - height_of(other), 0);
    }
    return cells <= kFewCells ? std::optional(Fact{ReopensSoon, column, cells}) : std::nullopt;
}

// The better move's answer to the very fault.
std::optional<Fact> cure_of(const Comparison& moves, const Fact& fault) {
    if (fault.after) return {};
    switch (fault.kind) {
        case StaysCovered: return Fact{Uncovers, fault.column, covered_cells(moves.better.landing.board, fault.column)};
        case NotReady: return Fact{Ready};
        case Height:
            return moves.is_top_speed() ? Fact{Skims, 0, moves.better.landing.burnt}
                                        : Fact{StaysLow, 0, moves.better.landing.board.max_height()};
        case LeavesGap: return moves.better.landing.cleared == 0 ? moves.filled_gap().fact : std::nullopt;
        case NextIsNotReady: return moves.of_next(NextGetsReady);
        case NextCannotDig: return moves.of_next(NextDigs);
        default: return {};
    }
}

// The faster the game, the sooner a low left is out of reach.
void offer_the_left(const Comparison& moves, Telling& best) {
    const Board good = facts::cells_of(moves.better.placement);
    const Board& board = moves.better.landing.board;
    if (moves.hard_rows == kRows || board.height(0) <= moves.before.height(0) ||
        facts::cells_of(moves.played.placement).columns[0] != 0) {
        return;
    }
    const Board& played = moves.played.landing.board;
    const int lag = std::max({played.height(3), played.height(4), played.height(5)}) - played.height(0);
    best.offer(Fact{.kind = Raises, .cells = good}, 33 - 2 * moves.hard_rows + 2 * std::clamp(lag, -3, 3));
}

void offer_the_surface(const Comparison& moves, Telling& best) {
    const std::optional<int> well = well_of(moves.before);
    const auto offer = [&](const Board& played, const Board& better, std::optional<Placement> after) {
        const int steps = bumpiness(better, well);
        best.offer(Fact{.kind = StaysFlat, .count = steps, .after = after},
                   std::min(2.5 * (bumpiness(played, well) - steps), 17.0));
    };
    offer(moves.played.landing.board, moves.better.landing.board, {});
    if (!moves.next || !moves.played.follow_up) return;
    offer(moves.played.later().board, moves.better.later().board, moves.better.follow_up);
    if (const std::optional<Placement> spot = moves.lost_spot(); spot && !moves.was_there(*spot))
        best.offer(Fact{.kind = MakesSpot, .piece = *moves.next, .spot = spot}, 15);
}

}  // namespace

std::optional<Fact> drawback_of(const Comparison& moves) {
    const Landing& played = moves.played.landing;
    const Landing& better = moves.better.landing;
    if (played.tetris && !better.tetris) return Fact{NoTetris};
    const facts::Pair pair{moves.before, better, played};
    if (auto found = facts::blocked_well(pair)) return found;
    if (auto found = facts::new_hole({moves.before, better, Landing{moves.before}})) {
        if (covered_cells(played.board, found->column) < covered_cells(better.board, found->column)) return found;
    }
    return moves.is_top_speed() || played.burnt > 0 ? std::nullopt : facts::burn(pair);
}

Telling best_merit(const Comparison& moves, const std::optional<Fact>& fault, const std::optional<Fact>& drawback) {
    const Landing& played = moves.played.landing;
    const Landing& better = moves.better.landing;
    Telling best;
    if (better.tetris && !played.tetris) best.offer(Fact{Scores}, 100);
    if (moves.next && moves.better.later().tetris && !better.tetris && !moves.played.later().tetris)
        best.offer(moves.of_next(NextScores), 100);
    if (drawback && drawback->kind != Burns && drawback->kind != NoTetris) {
        const std::optional<Fact> repair = repair_of(moves, drawback->column);
        best.offer(repair, repair && repair->kind == NextReopens ? 60 : 24);
    }
    if (fault) best.offer(cure_of(moves, *fault), kAnswersTheFault);
    if (better.burnt > played.burnt && moves.is_top_speed())
        best.offer(Fact{Skims, 0, better.burnt}, 26 + 6 * better.burnt);
    const int lower = played.board.max_height() - better.board.max_height();
    if (drawback && drawback->kind == Burns && lower > 1)
        best.offer(Fact{StaysLow, 0, better.board.max_height()}, 6 + 4 * lower);
    if (!moves.is_top_speed() && facts::not_ready(moves.now())) best.offer(Fact{Ready}, 30);
    const Telling gap = moves.filled_gap();
    best.offer(gap.fact, gap.weight);
    offer_the_left(moves, best);
    offer_the_surface(moves, best);
    return best;
}

}  // namespace longbar
