#include "players/player.hpp"

#include <algorithm>

namespace longbar {

void Player::rate_by_next(const Situation& situation, std::span<const Move> moves,
                          std::span<PerPiece<Rating>> ratings) const {
    Situation supposed = situation;
    std::array<Rating, kMaxMoves> column;
    for (const Piece next : kPieces) {
        supposed.next = next;
        rate(supposed, moves, std::span(column).first(moves.size()));
        for (std::size_t move = 0; move < moves.size(); ++move) ratings[move][index_of(next)] = column[move];
    }
}

std::size_t Player::choose(const Situation& situation, std::span<const Move> moves) const {
    std::array<Rating, kMaxMoves> storage;
    const auto ratings = std::span(storage).first(moves.size());
    rate(situation, moves, ratings);
    return std::ranges::max_element(ratings) - ratings.begin();
}

}  // namespace longbar
