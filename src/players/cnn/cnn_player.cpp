#include "players/cnn/cnn_player.hpp"

#include <algorithm>
#include <cmath>

#include "core/drops.hpp"

namespace longbar {

namespace {

constexpr double kRatingsPerNat = 1 << 20;
constexpr double kLeastLogProbability = -1e6;
constexpr auto kNoAction = static_cast<Rating>(2 * kLeastLogProbability * kRatingsPerNat);

// log(exp(a) + exp(b) + ...) of every `step`th logit from `first`, without overflow.
double log_of_sum(const PerAction& logits, int first, int step) {
    if (first + step >= kActions) return logits[first];
    float highest = logits[first];
    for (int action = first; action < kActions; action += step) highest = std::max(highest, logits[action]);
    double sum = 0;
    for (int action = first; action < kActions; action += step) sum += std::exp(logits[action] - highest);
    return highest + std::log(sum);
}

}  // namespace

void CnnPlayer::rate(const Situation& situation, std::span<const Move> moves, std::span<Rating> ratings) const {
    const PerAction logits = forward_.logits(picture(situation));
    const double all = log_of_sum(logits, 0, 1);
    for (std::size_t index = 0; index < moves.size(); ++index) {
        const Placement placement = moves[index].placement;
        // Rotations that look alike are one move.
        const double own =
            log_of_sum(logits, action_of(placement), orientation_count(placement.piece()) * kActionColumns) - all;
        const double bounded = own > kLeastLogProbability ? own : kLeastLogProbability;  // also if it is not a number
        ratings[index] =
            is_straight_drop(situation.board, placement) ? std::llround(bounded * kRatingsPerNat) : kNoAction;
    }
}

void CnnPlayer::rate_by_next(const Situation& situation, std::span<const Move> moves,
                             std::span<PerPiece<Rating>> ratings) const {
    if (input() == CnnInput::Full) return Player::rate_by_next(situation, moves, ratings);
    std::array<Rating, kMaxMoves> blind;
    rate(situation, moves, std::span(blind).first(moves.size()));
    for (std::size_t move = 0; move < moves.size(); ++move) ratings[move].fill(blind[move]);
}

double CnnPlayer::shown(Rating rating) const { return std::exp(static_cast<double>(rating) / kRatingsPerNat); }

}  // namespace longbar
