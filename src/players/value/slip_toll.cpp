#include "players/value/slip_toll.hpp"

#include "players/value/search.hpp"

namespace longbar {

SlipTolls::SlipTolls(ValueSearch& search, const Situation& situation, std::span<const Move> legal,
                     std::span<const PerPiece<Rating>> known)
    : search_(search), situation_(situation), legal_(legal), slips_(situation, legal), ratings_(legal.size()) {
    const Rating top_out = search.top_out(situation);
    for (std::size_t move = 0; move < known.size(); ++move) {
        if (known[move][0] != top_out) ratings_[move] = known[move];
    }
}

SlipToll SlipTolls::of(Placement aim) {
    SlipToll toll;
    const Risk risk = slips_.risk_of(aim);
    for (const Risk::Slip slip : risk.span()) {
        std::optional<PerPiece<Rating>>& ratings = ratings_[slip.move];
        if (!ratings) search_.estimate(situation_, legal_.subspan(slip.move, 1), {&ratings.emplace(), 1});
        toll.chance += slip.chance;
        for (int next = 0; next < kPieceCount; ++next) toll.slipped[next] += slip.chance * (*ratings)[next];
    }
    return toll;
}

}  // namespace longbar
