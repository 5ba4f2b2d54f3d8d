#pragma once

#include <array>
#include <cstdint>

#include "arena/drop_game.hpp"
#include "core/executor.hpp"
#include "core/random.hpp"

// Multilevel splitting: how often a player dies, without waiting for it. Normal play shows how often a safe board
// becomes dangerous. Copies of those boards then play on until they are more dangerous still, or safe again, and so
// on up to death. The product of the fractions is an unbiased estimate of the deaths per piece.
namespace longbar {

inline constexpr int kRungSpacing = 8;
inline constexpr int kMaxRungs = 32;

// The heights of all columns, and the greatest twice more. For marathon, its own estimate, in the same range.
int danger_of(const Dropper& dropper, const Stack& stack);

// The levels of danger that the copies climb. They change the precision, never the expected result.
struct Ladder {
    int safe = 0;
    int first_rung = 0;
    int rungs = 0;  // the last is death
};

// Play that starts afresh after each death.
struct PlainPlay {
    std::int64_t pieces = 0;
    std::int64_t lines = 0;
    std::int64_t deaths = 0;

    // Returns whether the player lives.
    bool step(const Dropper& dropper, Stack& stack, Random& random);
    bool count(std::optional<int> cleared, Stack& stack);  // a move that was just made
    void operator+=(const PlainPlay& other);
};

struct Survey {
    Ladder ladder;  // without rungs if it was stopped
    PlainPlay play;
};

// Fits a ladder to the player by a short spell of play.
Survey survey(const Dropper& dropper, Random random, const Executor& executor);

struct Climb {
    std::array<double, kMaxRungs> rates{};  // how often each rung is reached, per piece of normal play
    PlainPlay play;                         // the normal play
    std::int64_t copy_pieces = 0;
    bool finished = false;
};

// One independent estimate, with so many copies on each rung.
Climb climb(const Dropper& dropper, const Ladder& ladder, int copies, Random random, const Executor& executor);

}  // namespace longbar
