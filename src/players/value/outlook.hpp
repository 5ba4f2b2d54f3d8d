#pragma once

#include <vector>

#include "core/situation.hpp"
#include "players/value/stage.hpp"

namespace longbar {

// An outlook goes no further. It is a whole game of the original.
inline constexpr int kOutlookLines = kCrashLines;

// Lines of a game at one speed.
struct SpeedStretch {
    SpeedClass speed;
    int first = 0;  // in lines from the root
    int end = 0;
    int first_level = 0;
    int end_level = 0;
    std::int64_t level_sum = 0;  // of (level + 1) over its lines
    Loss expected = 0;           // the points to come at its start, on a sound stack, in 256ths
    Loss bonus = 0;              // with which a steady stage expects just those
};

// Up to ten lines at one level.
struct Leg {
    int first;
    int lines;
    int level;
    Loss bonus = 0;
};

// The next `lines` lines of a game. It works backwards from the last, a level at a time: the network says what a speed
// yields for each line when a top-out would forfeit all that was found to come after.
std::vector<SpeedStretch> outlook(const ValueNet& net, const Situation& root, int lines, std::vector<Leg>& legs);

}  // namespace longbar
