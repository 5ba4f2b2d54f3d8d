#pragma once

#include <vector>

#include "vision/geometry/thumbnail.hpp"

// Shapes in a thumbnail, as places on its screen.
namespace longbar {

// Rectangles that are walled in: each line just outside has no dark in it, and each line inside has some.
// A field is one whatever its frame looks like, as every row of a stack has a hole.
std::vector<Rect> dark_boxes(const Thumbnail& glow);

// The bounds of the patches brighter than `threshold`.
std::vector<Rect> bright_patches(const Thumbnail& picture, int threshold);

}  // namespace longbar
