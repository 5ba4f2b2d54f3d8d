#pragma once

#include "net/cnn_forward.hpp"
#include "players/player.hpp"

namespace longbar {

// One forward pass a move, with no search and no heuristic. A move's rating is the logarithm of its action's
// probability, so impossible actions are masked by not being listed. A tuck has no action and rates below all others.
class CnnPlayer : public Player {
public:
    explicit CnnPlayer(const CnnModel& model) : forward_(model) {}

    CnnInput input() const { return forward_.net().input; }

    // What the network is shown, and the 44 probabilities that it answers with.
    CnnPicture picture(const Situation& situation) const { return picture_of(situation, input()); }
    PerAction outputs(const CnnPicture& picture) const { return softmax(forward_.logits(picture)); }

    void rate(const Situation& situation, std::span<const Move> moves, std::span<Rating> ratings) const override;
    void rate_by_next(const Situation& situation, std::span<const Move> moves,
                      std::span<PerPiece<Rating>> ratings) const override;

    // The probability.
    double shown(Rating rating) const override;

private:
    CnnForward forward_;
};

// Null for a player of another kind.
inline const CnnPlayer* as_cnn(const Player& player) { return dynamic_cast<const CnnPlayer*>(&player); }

}  // namespace longbar
