#pragma once

#include "dataset/dataset.hpp"
#include "draw/picture.hpp"

namespace longbar {

// A few placements, a row each: the recorded board, and then what the network is shown, from the lowest to the highest
// of its augmented boards. The label is outlined.
Picture draw_samples(const Dataset& dataset, CnnInput input, std::uint64_t seed);

}  // namespace longbar
