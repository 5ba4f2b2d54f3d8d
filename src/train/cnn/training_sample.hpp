#pragma once

#include <vector>

#include "core/executor.hpp"
#include "core/random.hpp"
#include "dataset/dataset.hpp"
#include "players/player.hpp"

namespace longbar {

// A picture, and the probabilities that the network should answer with.
struct TrainingSample {
    CnnPicture picture;
    PerAction target{};
};

TrainingSample training_sample_of(const Sample& sample, CnnInput input);

// How a player teaches.
struct Teaching {
    Rules rules = default_rules(RuleSet::Free);

    // A move rated this much below the best gets 1/e of its probability; 0 gives all to the best. It counts in the
    // teacher's own unit, and points count as at level 0.
    double softness = 0;

    // The share of the games in which the pupil moves, so that it learns to mend its own mistakes.
    double own_share = 0;
};

// Plays games of straight drops, and has the teacher label every position. The samples come shuffled; there are none
// if the executor is stopping. Without a pupil, the teacher plays all the games.
std::vector<TrainingSample> teach(const Player& teacher, const Player* pupil, const Teaching& teaching, CnnInput input,
                                  int tables, Random random, Executor& executor);

// What one table gives, in as many games as that takes.
inline constexpr int kSamplesPerTable = 1024;

}  // namespace longbar
