#pragma once

#include <optional>

#include "records/game_record.hpp"
#include "review/hands/likelihoods.hpp"

// How a player shifts, from the likelihood of the pieces' paths under each kind of hand.
namespace longbar {

// Hypothesis 0 is DAS, and the others are tap rates. It is empty where the paths show too few shifts.
Likelihoods shifting_evidence(const GameRecord& record, const Timing& timing);

// The likeliest `das` and `tap_hz`.
InputLimits shifting_in(const Likelihoods& evidence);

// Each is absent where the paths do not show it.
struct Rhythm {
    std::optional<double> left_hz;
    std::optional<double> right_hz;
    std::optional<double> spread_hz;    // from tap to tap, without what uneven pictures add
    std::optional<double> charge_kept;  // under DAS, the share of moves of two columns or more that began with a charge

    bool operator==(const Rhythm&) const = default;
};

Rhythm rhythm_of(const GameRecord& record, const InputLimits& hands, const Timing& timing);

// Under DAS, whether held shifts often end in a quicker one.
bool shows_quick_taps(const GameRecord& record, const Timing& timing);

}  // namespace longbar
