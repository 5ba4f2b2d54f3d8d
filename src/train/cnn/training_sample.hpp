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

    // The share of the moves that slip, so that there are boards to recover from.
    double stray_share = 0;

    std::vector<int> start_levels;  // each game draws one, in place of that of the rules
};

struct Teachers {
    const Player& teacher;
    const Player* pupil = nullptr;  // without one, the teacher plays all the games
    const Player* style = nullptr;  // a CNN: its probabilities multiply the teacher's soft labels
};

// Plays games of straight drops, and has the teacher label every position. The samples come shuffled; there are none
// if the executor is stopping.
std::vector<TrainingSample> teach(const Teachers& teachers, const Teaching& teaching, CnnInput input, int tables,
                                  Random random, Executor& executor);

// What one table gives, in as many games as that takes.
inline constexpr int kSamplesPerTable = 1024;

}  // namespace longbar
