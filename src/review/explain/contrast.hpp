#pragma once

#include "core/situation.hpp"
#include "review/explain/fact.hpp"
#include "review/explain/landing.hpp"

namespace longbar {

// The one thing that matters most between two moves, and what is to be said for and against the better one. With
// `for_next`, what the next piece can do counts for more.
Contrast contrast_of(const Situation& situation, const Prospect& played, const Prospect& better, bool for_next);

// What a misdrop did, if that is plain to see.
std::optional<Fact> harm_of(const Situation& situation, const Prospect& played, const Prospect& meant);

}  // namespace longbar
