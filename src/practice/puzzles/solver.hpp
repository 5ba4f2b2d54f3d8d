#pragma once

#include <span>

#include "core/random.hpp"
#include "practice/puzzles/glicko.hpp"
#include "practice/puzzles/puzzle.hpp"

namespace longbar {

// How someone does at some of the puzzles.
struct Standing {
    Glicko glicko;
    int tries = 0;
    int solved = 0;
    double last = 0;  // the time of the latest try

    bool operator==(const Standing&) const = default;
};

struct Solver {
    Standing overall;
    PerTheme<Standing> themes;

    bool operator==(const Solver&) const = default;
};

Solver after_puzzle(Solver solver, Theme theme, int rating, bool solved, double now);

// What to ask next: near the rating, and more often where it is low or where the solver's games went wrong.
// `habits` has an entry for each of their flagged moves.
PuzzleWish wish_for(const Solver& solver, std::span<const Habit> habits, std::optional<Theme> only, Random& random);

}  // namespace longbar
