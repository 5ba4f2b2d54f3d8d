#include "arena/move_match.hpp"

#include <algorithm>
#include <cmath>

#include "nes/reach.hpp"

namespace longbar {

std::optional<int> rank_of(const Player& player, const Turn& turn, const Rules& rules) {
    const Situation situation = situation_of(turn, rules);
    const MoveList moves = legal_moves(situation);
    const std::size_t made = std::ranges::find(moves, turn.placement, &Move::placement) - moves.begin();
    if (made == moves.size()) return std::nullopt;
    std::array<Rating, kMaxMoves> ratings;
    player.rate(situation, moves, std::span(ratings).first(moves.size()));
    int rank = 1;
    for (std::size_t move = 0; move < moves.size(); ++move) {
        // A tie goes to the earlier move, as in play.
        if (ratings[move] > ratings[made] || (ratings[move] == ratings[made] && move < made)) ++rank;
    }
    return rank;
}

void MoveMatch::add(std::optional<int> rank) {
    ++moves;
    first += rank == 1 ? 1 : 0;
    in_three += rank && *rank <= 3 ? 1 : 0;
    unreachable += rank ? 0 : 1;
}

Estimate MoveMatch::share_of(std::int64_t count) const {
    if (moves < 2) return {static_cast<double>(count), 0};
    const double share = static_cast<double>(count) / static_cast<double>(moves);
    return {share, student_t95(moves - 1) * std::sqrt(share * (1 - share) / static_cast<double>(moves - 1))};
}

}  // namespace longbar
