#pragma once

#include <span>

#include "vision/layout.hpp"

namespace longbar {

inline constexpr int kMostRowsOfText = 1100;  // a larger picture is shrunk before lettering is looked for

// Looks all round the `lacking` ones of the layouts for the panels that they lack, wherever a broadcast may put them.
// Returns how many glyphs of captions and counters it could read, by which a mirrored picture is told.
int find_loose_panels(const Frame& frame, std::span<FieldLayout> layouts, std::span<const std::size_t> lacking);

}  // namespace longbar
