#pragma once

#include <cstdint>
#include <vector>

#include "vision/geometry/flat_frame.hpp"

namespace longbar {

// A copy of part of a screen, one byte a pixel, in which to search.
struct Thumbnail {
    // Glow is luma plus colourfulness, so that dark blue and maroon stand out from black.
    enum class Of : std::uint8_t { Luma, Glow };

    Thumbnail() = default;
    Thumbnail(const FlatFrame& screen, Rect area, int shrink, Of what);

    const std::uint8_t* row(int y) const { return pixels.data() + static_cast<std::size_t>(y) * width; }
    std::uint8_t at(int x, int y) const { return row(y)[x]; }
    Point on_screen(Point point) const { return origin + point * static_cast<float>(scale); }

    Point origin;
    int scale = 1;  // pixels of the screen for each of these, each way
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> pixels;
};

// The least shrinking that brings a frame down to so many rows, and twice as many columns.
int shrink_to(const Frame& frame, int most_rows);

// Each pixel as the mean of itself and its eight neighbours.
Thumbnail smoothed(const Thumbnail& sharp);

// The whole frame, at the size in which fields are looked for.
Thumbnail glow_of(const Frame& frame);

}  // namespace longbar
