#pragma once

#include <array>
#include <vector>

#include "core/random.hpp"
#include "vision/frame.hpp"
#include "vision/geometry/warp.hpp"

namespace longbar {

// A frame that owns its pixels: full range, with chroma at half the size.
struct Shot {
    Frame frame() const;

    int width = 0;
    int height = 0;
    std::array<std::vector<std::uint8_t>, 3> planes;
};

// What happens to a picture on its way into a video. The defaults do nothing.
struct Camera {
    // From a clean capture to a poor one, for a picture with details of this many pixels.
    static Camera any(Random& random, float detail);

    // The same, but it may also see a screen's mask, or be sharpened hard.
    static Camera harsh(Random& random, float detail);

    Shot shoot(const Picture& picture, int width, int height, Random& random) const;

    // Mends a shot of which only this part of the picture has changed. The camera must not blur or add noise.
    void retake(const Picture& picture, Rect changed, Shot& shot) const;

    Warp warp;  // from the picture to the shot
    float gain = 1;
    float black = 0;
    float blur = 0;   // in pixels, across and down
    float smear = 0;  // and across alone, as in composite video
    float sharpening = 0;
    float sharpening_down = 0;
    float noise = 0;
    float scanlines = 0;  // their depth, from 0 to 1
    float scanline_pitch = 3;
    float mask = 0;  // the depth of a screen's upright stripes, which beat with the pixels as moire
    float mask_pitch = 3;
    float mask_colour = 0;  // 1 where they are red, green and blue in turn
    float quantum = 0;      // the step of a block transform's coefficients, as in a codec
    float glare = 0;        // the luma that it adds in its middle
    Point glare_at;
    float glare_radius = 1;
};

}  // namespace longbar
