#include "core/piece_source.hpp"

namespace longbar {

Piece draw_by_nes_odds(Piece previous, Random& random) {
    int ticket = random.below(kOddsTotal);
    for (const Piece piece : kPieces) {
        ticket -= kNesOdds[index_of(previous)][index_of(piece)];
        if (ticket < 0) return piece;
    }
    return Piece::I;
}

Piece PieceSource::draw() {
    previous_ = uniform_ || !previous_ ? draw_uniformly(random_) : draw_by_nes_odds(*previous_, random_);
    return *previous_;
}

}  // namespace longbar
