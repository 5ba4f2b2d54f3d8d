#pragma once

#include <span>
#include <vector>

#include "players/marathon/model.hpp"

namespace longbar {

// The drop that the network chose when it rated them all.
struct ScoutSample {
    Stack stack;
    int height;
    Piece piece;
    int best;
};

// The scout in floats. It learns the network's choices by gradient descent on a softmax over the drops.
struct ScoutLearner {
    void learn(std::span<const ScoutSample> samples, float rate);
    void quantize(MarathonModel& model) const;

    std::vector<float> weights = std::vector<float>(view_input::kCount);
};

}  // namespace longbar
