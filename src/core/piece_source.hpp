#pragma once

#include <optional>

#include "core/piece.hpp"
#include "core/random.hpp"
#include "core/rules.hpp"

namespace longbar {

inline constexpr int kOddsTotal = 64;

// kNesOdds[previous][new], in 64ths: the NES generator averaged over all its states.
inline constexpr PerPiece<PerPiece<int>> kNesOdds{{
    {2, 10, 12, 10, 10, 10, 10},
    {12, 2, 10, 10, 10, 10, 10},
    {10, 12, 2, 10, 10, 10, 10},
    {10, 10, 10, 4, 10, 10, 10},
    {10, 10, 10, 10, 4, 10, 10},
    {12, 10, 10, 10, 10, 2, 10},
    {10, 10, 10, 10, 12, 10, 2},
}};

// The mean of a value over the piece that follows `previous`.
constexpr std::int64_t expected_after(Piece previous, const PerPiece<std::int64_t>& values) {
    std::int64_t sum = 0;
    for (int piece = 0; piece < kPieceCount; ++piece) sum += kNesOdds[index_of(previous)][piece] * values[piece];
    return sum / kOddsTotal;
}

Piece draw_by_nes_odds(Piece previous, Random& random);

inline Piece draw_uniformly(Random& random) { return kPieces[random.below(kPieceCount)]; }

// The pieces of one game. They do not depend on how it is played, so players can be compared on the same ones.
class PieceSource {
public:
    PieceSource(RuleSet set, Random random) : uniform_(set == RuleSet::Research), random_(random) {}

    Piece draw();

private:
    bool uniform_;
    Random random_;
    std::optional<Piece> previous_;
};

}  // namespace longbar
