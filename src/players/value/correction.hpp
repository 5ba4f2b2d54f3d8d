#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "core/rules.hpp"

namespace longbar {

// The forecaster learns from a champion that is still exploring, and sees few games with search. So it is too gloomy.
// This is added to the log odds of its answers.
struct Correction {
    double top_outs = 0;
    double burns = 0;
    double sharpness = 0;  // top-outs also stray from their usual odds by this share more
};

struct Corrections {
    std::array<Correction, 6> rows;
    Correction growth;  // for 2% of misdrops, and twice for 8%: the more there are, the less search makes up for
    double sharpness = 0;

    // Search gets further when the next piece is seen at once, and less far under DAS.
    static std::size_t row_of(const Rules& rules) {
        const InputLimits limits = limits_of(rules);
        const std::size_t hands = limits.das ? 2 : limits.reaction_frames > 0 || !rules.preview ? 1 : 0;
        return 2 * hands + (limits.misdrops > 0 ? 1 : 0);
    }

    Correction under(const Rules& rules) const {
        const Correction& row = rows[row_of(rules)];
        const double times = std::min(std::sqrt(limits_of(rules).misdrops / 0.02), 2.0);
        return {row.top_outs + times * growth.top_outs, row.burns + times * growth.burns, sharpness};
    }

private:
    static InputLimits limits_of(const Rules& rules) {
        return rules.set == RuleSet::Nes ? rules.limits : InputLimits{};
    }
};

// By `corrections 6000 78 champion 0`, and with search by `corrections 6000 78`.
inline constexpr Corrections kCorrectionsWithoutSearch{
    {{{-0.050, -0.200}, {-0.150, -0.100}, {-0.500, -0.100}, {-0.350, -0.100}, {-0.350, 0.100}, {-0.450, 0.100}}}};
inline constexpr Corrections kCorrectionsWithSearch{
    {{{-0.600, -0.350}, {-1.500, -0.550}, {-0.750, -0.075}, {-1.100, -0.425}, {0.000, 0.200}, {-1.000, 0.000}}},
    {0.200, 0.325},
    0.175};

inline const Corrections& shipped_corrections(bool searches) {
    return searches ? kCorrectionsWithSearch : kCorrectionsWithoutSearch;
}

}  // namespace longbar
