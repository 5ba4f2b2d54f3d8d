#pragma once

#include <cstdint>

#include "core/situation.hpp"

namespace longbar {

// How a piece gets into its place.
struct Approach {
    enum class Way : std::uint8_t { Drop, Tuck, Spin, Trick };  // a trick takes several inputs under an overhang

    Way way = Way::Drop;
    int frames = 0;  // in which the input of a tuck or a spin works; 1 is frame-perfect
    Placement from;  // where the piece is before that input
};

Approach approach_of(const Situation& situation, Placement placement);

}  // namespace longbar
