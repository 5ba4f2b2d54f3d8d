#include "review/judge/situations.hpp"

#include <algorithm>

#include "arena/recorded_moves.hpp"

namespace longbar {

std::vector<Situation> situations_to_judge(const GameRecord& record, const Rules& rules) {
    std::vector<Situation> situations = situations_of(record, rules);
    RunningScore score;
    for (std::size_t index = 0; index < situations.size(); ++index) {
        situations[index].rules.preview = rules.preview;  // though one next piece is unknown
        score.fill(situations[index], record.turns[index]);
    }
    return situations;
}

void RunningScore::fill(Situation& situation, const Turn& turn) {
    situation.score = std::min(turn.score.value_or(score_), kMaxScore);
    Situation after = situation;
    score_ = situation.score + play_move(after, {turn.placement}).points;
}

Board board_after(const Turn& turn) {
    Board board = turn.board;
    board.lock(turn.placement);
    return board;
}

int middle_height_after(const Turn& turn) {
    const Board board = board_after(turn);
    return std::max({board.height(3), board.height(4), board.height(5), board.height(6)});
}

bool is_central(Placement placement) { return std::abs(placement.x - spawn_placement(placement.piece()).x) <= 1; }

std::size_t moves_in_earnest(std::span<const Turn> turns) {
    if (turns.empty() || middle_height_after(turns.back()) < kTopOutRows) return turns.size();
    const auto piles = [](const Turn& turn) {
        return is_central(turn.placement) && board_after(turn).cell_count() > turn.board.cell_count();
    };
    return std::find_if_not(turns.rbegin(), turns.rend(), piles).base() - turns.begin();
}

}  // namespace longbar
