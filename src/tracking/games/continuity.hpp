#pragma once

#include <cstdint>

#include "tracking/games/stretch.hpp"

namespace longbar {

// What one stretch is to the one before it on the same field.
struct Continuity {
    enum class Kind : std::uint8_t {
        Seamless,       // it goes on from the very stack that the other left
        SameGame,       // after a gap
        Contradiction,  // the same game by its counters, but one of the two stacks cannot be true
        OtherGame,
    };

    Kind kind = Kind::OtherGame;

    // The game goes on, but this counter of the later stretch does not.
    bool doubts_lines = false;
    bool doubts_score = false;
};

// The counters of both must be settled.
Continuity continuity_of(const Stretch& before, const Stretch& later);

// No piece has room to appear, or soon will have.
bool is_topped_out(const Board& stack);

}  // namespace longbar
