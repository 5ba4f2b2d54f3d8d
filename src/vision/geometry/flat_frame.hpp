#pragma once

#include <span>

#include "vision/frame.hpp"
#include "vision/geometry/warp.hpp"

namespace longbar {

// A frame seen square-on. Places on it are upright rectangles, wherever the camera stood.
struct FlatFrame {
    const Frame& frame;
    Warp warp;  // from here to the pixels of the frame

    // Each fills `samples`, row by row, with an even grid over a small area. Luma runs from 0 to 255.
    void luma(Rect area, int columns, std::span<float> samples) const;

    // One row of samples, from the side with the first and last corners to the opposite one.
    void luma_along(Quad area, std::span<float> samples) const;

    // The distance from grey, up to about 128.
    void colour(Rect area, int columns, std::span<float> samples) const;

    // Luma and the two chromas, which are 0 for grey.
    std::array<float, 3> mean_colour(Rect area) const;

    // The whole frame in RGB, stretched to a size.
    Picture picture(int width, int height) const;
};

}  // namespace longbar
