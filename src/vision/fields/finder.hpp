#pragma once

#include <span>
#include <vector>

#include "vision/fields/grid.hpp"

namespace longbar {

struct FieldSearch {
    std::vector<Grid> fields;  // those that hold blocks, from the left
    std::vector<Well> vacant;  // wells in which a game may yet begin
    Thumbnail glow;            // of the frame, for the next search
};

// Nothing is assumed of their place, size, stretch or surroundings. Whatever overlaps a `known` place is passed over.
// A `thorough` search takes longer, and also finds an upright field that is filled to the top.
// Otherwise a well is passed over if it looks as it did in the `earlier` search.
FieldSearch find_fields(const Frame& frame, std::span<const Rect> known = {}, bool thorough = true,
                        const Thumbnail& earlier = {});

// Whether the blocks prove it. That takes more where the well lacks walls.
bool is_a_field(const Grid& grid);

// Most wells are panels or pictures, and a look at the floor tells.
bool may_be_a_field(const Frame& frame, const Well& well);

// Sorts fields from the left, and those that stand one above the other from the top.
constexpr float reading_order(Rect field) { return field.x + field.y / 20; }

}  // namespace longbar
