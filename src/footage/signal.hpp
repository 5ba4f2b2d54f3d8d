#pragma once

#include "core/random.hpp"
#include "draw/picture.hpp"

namespace longbar {

// What a composite cable, a glowing screen and a capture card do to a console's picture, in that order.
// Lengths are in the console's pixels. The defaults do nothing.
struct Signal {
    // `worst` is 1 for the worst in which blocks can still be told apart.
    static Signal untinted(Random& random, float worst);

    // The same at its worst, and white may be off.
    static Signal any(Random& random);

    // A filmed screen that is so bright that its blocks run together.
    static Signal overexposed(Random& random);

    // One pixel of the console is `pixel` of the picture's.
    Picture carry(const Picture& picture, float pixel) const;

    float luma_blur = 0;
    float chroma_blur = 0;
    float chroma_delay = 0;
    float crawl = 0;    // how much the colour's carrier and fine luma are taken for each other
    float phase = 0;    // of that carrier, in turns
    float ringing = 0;  // the overshoot after an edge

    float swell = 0;  // how far what is bright grows over what is dark
    float spot = 0;   // the beam's blur
    float halo = 0;   // the share of the light that spreads far
    float exposure = 1;
    float spill = 0;  // how far a channel that is overexposed whitens the others

    float saturation = 1;
    float crush = 0;  // the luma that becomes black
    float gamma = 1;
    Rgb white{255, 255, 255};
};

// Two of the console's frames in one picture: in alternate lines of this height, or blended if that is 0.
Picture combed(Picture later, const Picture& earlier, int line);

}  // namespace longbar
