#pragma once

#include <span>
#include <vector>

#include "vision/layout.hpp"

// The next boxes and counters that belong to fields.
namespace longbar {

// Fills in what the layouts lack. Lettering that reads only in a mirror turns a layout round, if `may_mirror`.
void find_panels(const Frame& frame, std::span<FieldLayout> layouts, bool may_mirror);

// Fields under a curtain or without a block, known by the counters that stand round them as in the original.
// `stretch` is as in TextLine, and need only be near.
std::vector<FieldLayout> find_fields_by_counters(const Frame& frame, float stretch);

// The cells under the panels that are inside the field, and those above the picture.
void mark_covered_cells(FieldLayout& layout);

}  // namespace longbar
