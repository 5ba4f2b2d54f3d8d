#pragma once

#include <span>
#include <vector>

#include "vision/geometry/thumbnail.hpp"

namespace longbar {

// A dark space that is walled in, and about as high and wide as a field may be.
struct Well {
    Quad inside;
    bool open_top = false;  // the walls just end
    float walled = 1;       // the share of its height that has a wall on both sides
    bool crossed = false;   // by a bright line, which must be a full row

    // Otherwise its edges are a guess: they may be those of some blocks, or of the picture.
    bool has_walls() const { return walled >= 0.4F; }
};

// The walls may lean, as on a filmed screen. It takes about two rows with no block in them to find a well.
// None is looked for inside a `known` field.
std::vector<Well> find_wells(const Thumbnail& glow, std::span<const Rect> known = {});

}  // namespace longbar
