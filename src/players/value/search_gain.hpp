#pragma once

#include <array>

#include "core/rules.hpp"

namespace longbar {

// The forecaster sees few games with search, and learns only a part of what it is worth. This is the rest, to be added
// to the log odds of its answers.
struct SearchGain {
    double top_outs = 0;
    double burns = 0;
};

// Search gets further when the next piece is seen at once, and less far under DAS.
inline std::size_t search_gain_row(const Rules& rules) {
    const InputLimits limits = rules.set == RuleSet::Nes ? rules.limits : InputLimits{};
    const std::size_t hands = limits.das ? 2 : limits.reaction_frames > 0 || !rules.preview ? 1 : 0;
    return 2 * hands + (limits.misdrops > 0 ? 1 : 0);
}

// By `search_gain 3000 78`.
inline constexpr std::array<SearchGain, 6> kSearchGains{
    {{-0.350, -0.325}, {-0.750, -0.300}, {-0.550, -0.075}, {-0.450, -0.150}, {0.400, 0.225}, {-0.300, 0.225}}};

}  // namespace longbar
