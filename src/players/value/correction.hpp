#pragma once

#include <array>

#include "core/rules.hpp"

namespace longbar {

// The forecaster learns from a champion that is still exploring, and sees few games with search. So it is too gloomy.
// This is added to the log odds of its answers.
struct Correction {
    double top_outs = 0;
    double burns = 0;
};

// Search gets further when the next piece is seen at once, and less far under DAS.
inline std::size_t correction_row(const Rules& rules) {
    const InputLimits limits = rules.set == RuleSet::Nes ? rules.limits : InputLimits{};
    const std::size_t hands = limits.das ? 2 : limits.reaction_frames > 0 || !rules.preview ? 1 : 0;
    return 2 * hands + (limits.misdrops > 0 ? 1 : 0);
}

// By `corrections 6000 78 champion 0`, and with search by `corrections 3000 78`.
using Corrections = std::array<Correction, 6>;
inline constexpr Corrections kCorrectionsWithoutSearch{
    {{-0.050, -0.200}, {-0.150, -0.100}, {-0.500, -0.100}, {-0.350, -0.100}, {-0.350, 0.100}, {-0.450, 0.100}}};
inline constexpr Corrections kCorrectionsWithSearch{
    {{-0.350, -0.325}, {-0.750, -0.300}, {-0.550, -0.075}, {-0.450, -0.150}, {0.400, 0.225}, {-0.300, 0.225}}};

}  // namespace longbar
