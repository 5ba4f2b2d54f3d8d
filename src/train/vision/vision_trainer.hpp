#pragma once

#include <cstdint>
#include <functional>

#include "core/random.hpp"
#include "net/perceptron.hpp"

namespace longbar {

enum class VisionNetwork : std::uint8_t { ForCells, ForGlyphs };

// Told ten times: the steps so far, and the share of the samples since the last call that were answered wrongly.
using VisionProgress = std::function<void(int, double)>;

// Trains one of the networks of src/vision on pictures that it draws as it goes.
Perceptron train_vision(VisionNetwork network, int steps, Random random, const VisionProgress& progress);

}  // namespace longbar
