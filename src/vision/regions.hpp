#pragma once

#include <vector>

#include "vision/frame.hpp"

// Shapes in a thumbnail, in pixels of its frame.
namespace longbar {

// The most rows of a thumbnail in which blocks are looked for.
inline constexpr int kSearchRows = 540;

// Rectangles that are walled in: each line just outside has no dark in it, and each line inside has some.
// A field is one whatever its frame looks like, as every row of a stack has a hole.
std::vector<Rect> dark_boxes(const Thumbnail& glow);

// Dark spaces between two upright walls, as far up and down as both go: for a well that is open at the top.
std::vector<Rect> dark_shafts(const Thumbnail& glow);

// The bounds of the patches brighter than `threshold`.
std::vector<Rect> bright_patches(const Thumbnail& picture, int threshold);

}  // namespace longbar
