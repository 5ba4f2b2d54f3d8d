#pragma once

#include "core/situation.hpp"

namespace longbar::python {

// Writes a row for each move, of the features as count_features counts them, in their own units. Situation i has the
// moves from starts[i] to starts[i + 1], and all have one height.
void write_features(std::span<const Situation> situations, std::span<const std::size_t> starts,
                    std::span<const Move> moves, std::span<const int> features, float* rows);

}  // namespace longbar::python
