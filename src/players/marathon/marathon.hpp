#pragma once

#include <optional>

#include "players/marathon/model.hpp"
#include "players/player.hpp"

namespace longbar {

// Plays to stay alive. Of the moves on its scout's shortlist, it takes the one that leaves the least risk. It does not
// look at the next piece, and never searches.
//
// A rating is minus the risk, but a move off the shortlist always rates below the one chosen.
class Marathon : public Player {
public:
    static constexpr int kSafetyPerBit = 16;

    explicit Marathon(MarathonModel model) : model_(std::move(model)) {}

    void rate(const Situation& situation, std::span<const Move> moves, std::span<Rating> ratings) const override;

    // Minus log2 of the chance of dying.
    double shown(Rating rating) const override;

    // The fast way to play under research rules: makes the move that choose() would, and returns the lines cleared.
    std::optional<int> play_drop(Stack& stack, int height, Piece piece) const;

    // About minus log2 of the chance of dying, times kSafetyPerBit, with a guess for the rows above the view.
    int safety(const Stack& stack, int height) const;

private:
    MarathonModel model_;
};

// Null for a player of another kind.
inline const Marathon* as_marathon(const Player& player) { return dynamic_cast<const Marathon*>(&player); }

}  // namespace longbar
