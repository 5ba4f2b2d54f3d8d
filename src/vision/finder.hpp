#pragma once

#include <span>
#include <vector>

#include "vision/layout.hpp"

namespace longbar {

// The fields that hold blocks, from the left. Nothing is assumed of their place, size, stretch or surroundings.
// The `known` ones are passed over.
std::vector<Rect> find_fields(const Frame& frame, std::span<const Rect> known = {});

// Fields under a curtain or without a block, known by the counters that stand round them as in the original.
std::vector<Rect> find_fields_by_counters(const Frame& frame);

// Fills in the next boxes and counters that the layouts lack, and marks the cells under those inside a field.
void find_panels(const Frame& frame, std::span<FieldLayout> layouts);

void mark_covered_cells(FieldLayout& layout);

// The cells near the top that hold something other than blocks.
Board overlaid_cells(const Frame& frame, Rect field);

}  // namespace longbar
