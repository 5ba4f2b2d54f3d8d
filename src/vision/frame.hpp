#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "draw/picture.hpp"

namespace longbar {

inline constexpr int kGreyChroma = 128;

// Bytes that someone else owns.
struct Plane {
    const std::uint8_t* data = nullptr;
    std::ptrdiff_t stride = 0;
    int width = 0;
    int height = 0;

    const std::uint8_t* row(int y) const { return data + y * stride; }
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
};

}  // namespace longbar
