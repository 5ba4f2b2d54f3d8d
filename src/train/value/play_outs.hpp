#pragma once

#include <vector>

#include "core/random.hpp"
#include "players/value/champion.hpp"
#include "train/value/learner.hpp"

namespace longbar {

// Plays a part of one game under random rules, and gives what became of some of its windows: the samples that the
// forecaster learns from. `forecaster` is the one so far, from whose means the variances are taken.
std::vector<ValueSample> play_out_windows(const Champion& champion, const ValueNet& forecaster, bool searches,
                                          Random random);

}  // namespace longbar
