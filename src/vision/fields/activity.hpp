#pragma once

#include <vector>

#include "vision/geometry/thumbnail.hpp"

namespace longbar {

// Finds fields that have no walls at all, black on black: over time their pieces light a whole grid of cells.
class Activity {
public:
    void add(const Frame& frame);
    std::vector<Rect> fields() const;

private:
    Thumbnail darkest_;
    Thumbnail brightest_;
};

}  // namespace longbar
