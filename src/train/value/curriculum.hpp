#pragma once

#include <cstdint>

#include "core/random.hpp"
#include "core/rules.hpp"

namespace longbar {

// The setting of one short game of self-play.
struct Exercise {
    Rules rules;
    int first_line = 0;
    int bonus_percent = 100;  // see learnt_horizon
};

// For encoding 2: every speed, with most of the time where games are played, won and lost.
// With `hard_only`, those at a hard pace, just before one, or with quick taps.
Exercise random_exercise(Random random, bool hard_only);

// For encoding 1, which does not learn the hard speeds.
Rules random_easy_rules(Random random);

}  // namespace longbar
