#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace longbar {

struct Rgb {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;

    bool operator==(const Rgb&) const = default;
};
static_assert(sizeof(Rgb) == 3);

// `share` of the way from one colour to the other.
Rgb mixed(Rgb from, Rgb to, float share);

// In pixels, from the top left. Pixel (0, 0) covers 0 to 1 each way.
struct Rect {
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;

    constexpr float right() const { return x + width; }
    constexpr float bottom() const { return y + height; }
    constexpr Rect grown(float margin) const {
        return {x - margin, y - margin, width + 2 * margin, height + 2 * margin};
    }
    constexpr Rect scaled(float scale) const { return {x * scale, y * scale, width * scale, height * scale}; }

    bool operator==(const Rect&) const = default;
};

// Rows of pixels from the top, three bytes each, with no padding. Drawing is clipped at the edges.
struct Picture {
    Picture() = default;
    Picture(int columns, int rows, Rgb colour = {})
        : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows, colour) {}

    Rgb& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
    Rgb at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
    const std::uint8_t* bytes() const { return reinterpret_cast<const std::uint8_t*>(pixels.data()); }
    std::uint8_t* bytes() { return reinterpret_cast<std::uint8_t*>(pixels.data()); }

    void blend(int x, int y, Rgb colour, float share);

    // With smooth edges, and corners rounded to `radius`.
    void fill(Rect rect, Rgb colour, float radius = 0);
    void outline(Rect rect, Rgb colour, float thickness);
    void paste(const Picture& other, int x, int y);

    int width = 0;
    int height = 0;
    std::vector<Rgb> pixels;
};

}  // namespace longbar
