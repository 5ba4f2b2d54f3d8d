#include "players/ranking.hpp"

#include <algorithm>

#include "nes/reach.hpp"

namespace longbar {

std::vector<RatedMove> ranked_moves(const Player& player, const Situation& situation) {
    const MoveList moves = legal_moves(situation);
    if (moves.empty()) return {};
    std::vector<Rating> ratings(moves.size());
    player.rate(situation, moves, ratings);
    std::vector<RatedMove> ranked(moves.size());
    for (std::size_t index = 0; index < moves.size(); ++index) ranked[index] = {moves[index], ratings[index]};
    std::ranges::stable_sort(ranked, std::greater{}, &RatedMove::rating);
    return ranked;
}

}  // namespace longbar
