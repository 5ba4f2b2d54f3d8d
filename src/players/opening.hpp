#pragma once

#include <limits>
#include <span>
#include <vector>

#include "nes/pilot.hpp"
#include "players/player.hpp"

namespace longbar {

// Whether some inputs must be chosen before the next piece is seen: during the reaction time, or the DAS player's
// hold during the entry delay.
bool opens_blind(const Rules& rules, const Falling& from);

// The inputs made without the next piece, given as where they lead.
struct Opening {
    Goal goal;        // the state on the reaction frame, or a move that is over before it
    Rating expected;  // the best adjustment's rating, averaged over the next piece
};

// Chooses the opening whose best adjustments are worth most.
class OpeningPlanner {
public:
    OpeningPlanner(const Situation& situation, const Reach& reach, const Falling& from);

    // The moves to be rated by next piece; none if the game is lost. Under DAS each placement comes twice, with its
    // best charge and with none, and an adjustment that leaves something between is rated between.
    std::span<const Move> moves() const { return moves_; }

    // Each placement once.
    std::span<const Move> legal() const { return moves().first(placements_); }

    // Openings are tried from the most promising, and at most `max_tries` of them.
    Opening best(std::span<const PerPiece<Rating>> ratings, int max_tries = std::numeric_limits<int>::max()) const;

private:
    Rating expected_rating(std::span<const Move> adjustments, std::span<const PerPiece<Rating>> ratings) const;

    const Reach& reach_;
    Falling from_;
    int reaction_frames_;
    std::vector<Move> moves_;
    std::size_t placements_;
};

// The opening that `player` picks; nothing if the game is lost. `situation.next` is never read.
std::optional<Opening> plan_opening(const Player& player, const Situation& situation, const Reach& reach,
                                    const Falling& from);

// The move that `player` ends up making under the situation's rules and limits; nothing if the game is lost.
std::optional<Move> decide(const Player& player, const Situation& situation);

}  // namespace longbar
