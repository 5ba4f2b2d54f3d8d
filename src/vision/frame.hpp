#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "draw/picture.hpp"

namespace longbar {

// Bytes that someone else owns.
struct Plane {
    const std::uint8_t* data = nullptr;
    std::ptrdiff_t stride = 0;
    int width = 0;
    int height = 0;

    const std::uint8_t* row(int y) const { return data + y * stride; }

    // Over a rectangle of at least one pixel, with the pixels on its edge counted in part. It is moved inside first.
    float mean(Rect rect) const;
};

// A decoded picture as luma and two chroma planes. It is read in place, since converting costs as much as decoding.
struct Frame {
    std::array<Plane, 3> planes;
    int chroma_shift_x = 0;  // 1 where chroma has half as many columns
    int chroma_shift_y = 0;
    bool full_range = true;  // otherwise black is 16 and white 235

    int width() const { return planes[0].width; }
    int height() const { return planes[0].height; }
    Rect bounds() const { return {0, 0, static_cast<float>(width()), static_cast<float>(height())}; }

    // From 0 to 255.
    float luma(Rect rect) const;

    // Luma plus colourfulness, so that dark blue and maroon stand out from black. Colour counts only as far as there
    // is luma under it, because composite video smears it over the black beside a block.
    float glow(Rect rect) const;
};

// A small copy of a frame, one byte a pixel, in which to search.
struct Thumbnail {
    enum class Of : std::uint8_t { Luma, Glow };

    Thumbnail() = default;
    Thumbnail(const Frame& frame, Of what, int max_rows);

    std::uint8_t at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }

    int scale = 1;  // pixels of the frame for each of these, each way
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> pixels;
};

Picture picture_of(const Frame& frame, int width, int height);

}  // namespace longbar
