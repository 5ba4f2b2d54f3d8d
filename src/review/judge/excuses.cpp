#include "review/judge/excuses.hpp"

#include <algorithm>

#include "people/stack_shape.hpp"
#include "review/judge/situations.hpp"

namespace longbar {

namespace {

constexpr double kHungSeverity = 0.7;
constexpr int kHungRows = 11;
constexpr int kHungRowsAtTopSpeed = 7;
constexpr std::size_t kScrambleMoves = 6;
constexpr std::size_t kFatalScrambleMoves = 20;

int top_of(Placement placement) { return kRows - placement.cells().front().row; }

bool is_flagged(const MoveReview& move) { return move.diagnosis.has_value(); }

void excuse(MoveReview& move, Excuse why) {
    move = {.turn = move.turn,
            .best = move.turn.placement,
            .reachable = move.reachable,
            .excuse = why,
            .goal = move.goal,
            .forecast = move.forecast};
    move.turn.path.clear();
}

bool clears(const Turn& turn) { return board_after(turn).cell_count() < turn.board.cell_count(); }

bool in_the_middle(const MoveReview& move) { return is_central(move.turn.placement); }

void excuse_last_pile(std::span<MoveReview> moves) {
    constexpr std::ptrdiff_t kLeastPile = 3;
    auto first = moves.end();
    // One that slid off the pile does not end it.
    while (first != moves.begin() && !first[-1].turn.after_gap && !clears(first[-1].turn) &&
           (in_the_middle(first[-1]) ||
            (first - moves.begin() >= 2 && in_the_middle(first[-2]) && is_flagged(first[-2])))) {
        --first;
    }
    first = std::find_if(first, moves.end(),
                         [](const MoveReview& move) { return is_flagged(move) && in_the_middle(move); });
    if (moves.end() - first < kLeastPile) return;
    // A piece that was steered there was still an attempt.
    const Placement placement = first->turn.placement;
    if (inputs_between(placement, spawn_placement(placement.piece())) > 0) ++first;
    for (; first != moves.end(); ++first) excuse(*first, Excuse::TopOut);
}

bool is_hung(const MoveReview& move, const Timing& timing) {
    const Turn& turn = move.turn;
    const Board after = board_after(turn);
    const int high = turn.level >= timing.top_speed_level() ? kHungRowsAtTopSpeed : kHungRows;
    const bool in_the_way =
        covered_cells(after) > covered_cells(turn.board) || after.max_height() > turn.board.max_height();
    const bool missed =
        move.diagnosis && move.diagnosis->cause != Cause::Choice &&
        (move.diagnosis->kind() == ErrorKind::Misdrop || move.diagnosis->kind() == ErrorKind::LostCharge);
    return missed && move.grade() >= Grade::Mistake && move.severity >= kHungSeverity &&
           top_of(turn.placement) >= high && in_the_way;
}

// The scramble lasts until the stack is below the hung piece again: a few moves, or all that are left of a lost game.
std::size_t excuse_scramble(std::span<MoveReview> after, int hung_rows, bool tops_out) {
    const std::size_t most = tops_out && after.size() <= kFatalScrambleMoves ? after.size() : kScrambleMoves;
    std::size_t count = 0;
    for (MoveReview& move : after.first(std::min(most, after.size()))) {
        if (move.turn.after_gap || move.turn.board.max_height() < hung_rows - 1) break;
        if (!move.excuse) excuse(move, Excuse::Aftermath);
        ++count;
    }
    return count;
}

}  // namespace

void excuse_forced_moves(std::span<MoveReview> moves, const Timing& timing, bool tops_out) {
    if (tops_out) excuse_last_pile(moves);
    for (std::size_t index = 0; index < moves.size(); ++index) {
        if (!is_hung(moves[index], timing)) continue;
        index += excuse_scramble(moves.subspan(index + 1), top_of(moves[index].turn.placement), tops_out);
    }
}

}  // namespace longbar
