#pragma once

#include "vision/frame.hpp"

namespace longbar {

struct Glyph {
    int value = 0;    // 0 to 15
    float match = 0;  // the correlation with its shape, up to 1; 0 for a blank tile
};

// The digit in a tile, judged against shapes drawn from strokes. `base` is 10, or 16 to allow A to F.
Glyph read_glyph(const Frame& frame, Rect tile, int base);

}  // namespace longbar
