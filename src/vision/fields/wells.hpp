#pragma once

#include <vector>

#include "vision/geometry/thumbnail.hpp"

namespace longbar {

// A dark space that is walled in, and about as high and wide as a field may be.
struct Well {
    Quad inside;
    bool open_top = false;  // the walls just end
    float walled = 1;       // the share of its height that has a wall on both sides
    bool crossed = false;   // by a bright line, which must be a full row
};

// The walls may lean, as on a filmed screen. It takes about two rows with no block in them to find a well.
std::vector<Well> find_wells(const Thumbnail& glow);

}  // namespace longbar
