#pragma once

#include <array>
#include <map>
#include <string_view>
#include <vector>

#include "core/random.hpp"
#include "draw/picture.hpp"

// Blocks, lettering and pictures in endless variety, all drawn from numbers.
namespace longbar {

inline float between(Random& random, float low, float high) {
    return low + (high - low) * static_cast<float>(random.uniform());
}

// Of any hue and strength, with this much in its brightest channel.
Rgb any_colour(Random& random, float brightest);

// The pale blocks and the glints, and the two solid kinds.
using Palette = std::array<Rgb, 3>;

Palette bright_palette(Random& random);

// As from level 138: any of the three may be dim or black.
Palette glitched_palette(Random& random);

// Sizes are in eighths of a tile.
struct BlockStyle {
    static BlockStyle any(Random& random);

    void paint(Picture& picture, Rect tile, int kind, const Palette& palette) const;

    float side = 7;
    float rounding = 0;
    float rim = 1;  // of the pale kind
    float shaded_rim = 0;
    std::vector<Rect> glints;
};

// The dotted shadow that some versions draw where the piece would land.
void paint_ghost(Picture& picture, Rect tile, Rgb colour, bool hollow, int parity);

void paint_curtain(Picture& picture, Rect row, const Palette& palette);

// Overlapping shapes, as a stand-in for an avatar or a camera. `brightness` is from 0 to 1.
void paint_shapes(Picture& picture, Rect area, float brightness, Random& random);

// A typeface made of strokes: its pen, its widths and the form of each glyph come from the seed.
class Font {
public:
    enum class Kind : std::uint8_t { Pixel, Smooth };

    Font(Kind kind, std::uint64_t seed);

    // `height` is that of a capital. A `_` is half a space, and `?` some mark that is no letter.
    float width_of(std::string_view text, float height) const;

    // Returns the middle of each glyph, across.
    std::vector<float> paint(Picture& picture, std::string_view text, float x, float y, float height, Rgb colour);

private:
    float advance_of(char glyph) const;
    const std::vector<float>& mask_of(char glyph);

    Kind kind_;
    std::uint64_t seed_;
    int side_;
    float width_ = 1;  // of a glyph, and the gap after it, in heights
    float gap_ = 0;
    float pen_width_ = 0;  // half of it, in sevenths of a glyph
    float pen_height_ = 0;
    float slant_ = 0;
    bool tight_marks_ = false;
    std::map<char, std::vector<float>> masks_;
};

}  // namespace longbar
