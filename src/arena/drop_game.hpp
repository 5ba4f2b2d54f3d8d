#pragma once

#include <optional>

#include "arena/game.hpp"
#include "players/linear/linear_player.hpp"

namespace longbar {

// Any player under research rules, on a bare Stack. Linear players take their fast path.
class Dropper {
public:
    Dropper(const Player& player, int height) : player_(&player), linear_(as_linear(player)), height_(height) {}

    // Plays the piece and returns the lines cleared; none if it has no move.
    std::optional<int> play(Stack& stack, Piece piece) const {
        return linear_ != nullptr ? linear_->play_drop(stack, height_, piece) : play_by_ratings(stack, piece);
    }

    int height() const { return height_; }

private:
    std::optional<int> play_by_ratings(Stack& stack, Piece piece) const;

    const Player* player_;
    const LinearPlayer* linear_;
    int height_;
};

// The same game as a PlacementGame under research rules, but faster, since it makes no turns to record.
class DropGame {
public:
    DropGame(const Player& player, const Rules& rules, Random pieces)
        : dropper_(player, rules.height),
          max_lines_(rules.max_lines),
          pieces_(pieces),
          result_{.level = rules.start_level} {}

    void step();
    const GameResult& result() const { return result_; }

private:
    Dropper dropper_;
    std::int64_t max_lines_;
    Random pieces_;
    Stack stack_;
    GameResult result_;
};

}  // namespace longbar
