#pragma once

#include <optional>

#include "players/linear/kernels.hpp"
#include "players/linear/weights.hpp"
#include "players/player.hpp"

namespace longbar {

// What a move loses when the piece after it has no move.
inline constexpr Rating kDoomPenalty = Rating{1} << 32;

// Rates a move by a weighted sum of features, in whole numbers that a double holds exactly:
//
//   sum(move) = the total of count_features(board, move)[f] * WholeWeights::of[f]
//   own(move) = the same total over the move's own features, such as landing_height and lines
//
// Without a next piece the rating is sum(move). With one, play_move is applied, which may raise the level, and the
// rating is own(move) + the greatest sum among the next piece's legal_moves; if it has none, sum(move) - kDoomPenalty.
// The line cap plays no part. Of equal ratings the first in the caller's list is chosen.
//
// With `search_nodes` above 0 and no next piece shown, the moves with the highest sums get own(move) + the mean, over
// the seven pieces by their odds, of the next piece's greatest sum (-kDoomPenalty if it has no move). The other moves
// follow them in the order of their sums.
class LinearPlayer : public Player {
public:
    explicit LinearPlayer(LinearWeights weights, int search_nodes = 0);

    void rate(const Situation& situation, std::span<const Move> moves, std::span<Rating> ratings) const override;
    double shown(Rating rating) const override { return static_cast<double>(rating) / whole_.scale; }

    // The fast way to play under research rules: makes the move that choose() would, and returns the lines cleared.
    std::optional<int> play_drop(Stack& stack, int height, Piece piece) const;

    // The same on many stacks. It does not search, so a player that does has one lane.
    void play_drops(std::span<Stack* const> stacks, int height, Piece piece,
                    std::span<std::optional<int>> lines) const {
        play_best_drops(all_, height, piece, stacks, lines);
    }
    int lanes() const { return searched_moves_ > 0 ? 1 : game_lanes(); }

    const LinearWeights& weights() const { return weights_; }
    const WholeWeights& whole_weights() const { return whole_; }

private:
    std::optional<Rating> best_reply(Situation after, Piece next) const;
    Rating mean_reply(const Situation& situation, Move move) const;
    void search(const Situation& situation, std::span<const Move> moves, std::span<Rating> ratings) const;
    int search_drops(const Stack& stack, int height, Piece piece, const DropSums& sums) const;

    LinearWeights weights_;
    WholeWeights whole_;
    LaneWeights all_;
    LaneWeights own_;
    std::size_t searched_moves_;
};

// Null for a player of another kind.
inline const LinearPlayer* as_linear(const Player& player) { return dynamic_cast<const LinearPlayer*>(&player); }

}  // namespace longbar
