#include "arena/drop_game.hpp"

#include "players/opening.hpp"

namespace longbar {

std::optional<int> Dropper::play_by_ratings(Stack& stack, Piece piece) const {
    Situation situation{.board = stack.board(), .piece = piece, .rules = default_rules(RuleSet::Research)};
    situation.rules.height = height_;
    const std::optional<Move> move = decide(*player_, situation);
    if (!move) return std::nullopt;
    const int lines = play_move(situation, *move).rows;
    stack = Stack(situation.board);
    return lines;
}

}  // namespace longbar
