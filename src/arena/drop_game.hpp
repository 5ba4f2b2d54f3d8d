#pragma once

#include <optional>

#include "players/linear/linear_player.hpp"
#include "players/marathon/marathon.hpp"

namespace longbar {

// Any player under research rules, on a bare Stack. Linear players and marathon take their fast paths.
class Dropper {
public:
    Dropper(const Player& player, int height)
        : player_(&player),
          linear_(as_linear(player)),
          marathon_(as_marathon(player)),
          height_(height),
          lanes_(linear_ != nullptr ? linear_->lanes() : 1) {}

    // Plays the piece and returns the lines cleared; none if it has no move.
    std::optional<int> play(Stack& stack, Piece piece) const {
        if (linear_ != nullptr) return linear_->play_drop(stack, height_, piece);
        return marathon_ != nullptr ? marathon_->play_drop(stack, height_, piece) : play_by_ratings(stack, piece);
    }

    // How many games are best played at once. If more than one, the next function plays a piece in all of them.
    std::size_t lanes() const { return lanes_; }
    void play(std::span<Stack* const> stacks, Piece piece, std::span<std::optional<int>> lines) const {
        linear_->play_drops(stacks, height_, piece, lines);
    }

    bool has_fast_path() const { return linear_ != nullptr || marathon_ != nullptr; }
    const Marathon* marathon() const { return marathon_; }  // null for another player
    int height() const { return height_; }

private:
    std::optional<int> play_by_ratings(Stack& stack, Piece piece) const;

    const Player* player_;
    const LinearPlayer* linear_;
    const Marathon* marathon_;
    int height_;
    std::size_t lanes_;
};

}  // namespace longbar
