#pragma once

#include <optional>
#include <span>
#include <vector>

#include "nes/slips.hpp"
#include "players/player.hpp"

namespace longbar {

class ValueSearch;

// What the risk of a slip takes off one move's ratings.
struct SlipToll {
    int chance = 0;              // of Risk::kCertain
    PerPiece<Rating> slipped{};  // the slips' ratings times their chances, by next piece

    Rating on(Rating aimed, Piece next) const {
        return aimed + (slipped[index_of(next)] - aimed * chance) / Risk::kCertain;
    }
};

// The tolls of one piece's moves. The network rates each place that a slip may end in, once.
class SlipTolls {
public:
    // `known` has ratings of the first legal moves. One of a top-out is not trusted: see estimate_sound.
    SlipTolls(ValueSearch& search, const Situation& situation, std::span<const Move> legal,
              std::span<const PerPiece<Rating>> known = {});

    SlipToll of(Placement aim);

private:
    ValueSearch& search_;
    const Situation& situation_;
    std::span<const Move> legal_;
    Slips slips_;
    std::vector<std::optional<PerPiece<Rating>>> ratings_;
};

}  // namespace longbar
