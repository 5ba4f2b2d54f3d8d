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

void DropGame::step() {
    const std::optional<int> lines = dropper_.play(stack_, draw_uniformly(pieces_));
    if (!lines) {
        result_.ending = Ending::TopOut;
        return;
    }
    result_.score = result_.lines += *lines;
    ++result_.pieces;
    if (*lines == 4) ++result_.tetrises;
    if (result_.lines >= max_lines_) result_.ending = Ending::LineCap;
}

}  // namespace longbar
