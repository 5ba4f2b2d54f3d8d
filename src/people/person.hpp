#pragma once

#include "core/rules.hpp"

namespace longbar {

// People stack as if they slipped more often than they do, up to this share.
inline constexpr double kWariest = 0.04;

// A simulated person.
struct Person {
    InputLimits hands{.tap_hz = 12, .reaction_frames = 18, .misdrops = 0.01};
    // The spread of the time between taps, as a share of it. Such hands are also late at times.
    double unevenness = 0.15;
    double judgement = 0.02;  // a move of twice this weight is picked a quarter as often as the best

    bool operator==(const Person&) const = default;
};

}  // namespace longbar
