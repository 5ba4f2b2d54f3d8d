#pragma once

#include "nes/console.hpp"
#include "practice/puzzles/theme.hpp"
#include "review/judge/judge.hpp"

namespace longbar {

// A position with one clearly best move: a review would flag the others.
struct Puzzle {
    Situation situation;  // as `move` would set it up, so its start level is the level now
    Placement answer;
    Placement tempting;
    Theme theme{};
    int rating = 0;  // an estimate, from simulated people

    bool operator==(const Puzzle&) const = default;
};

// On the last frame of the entry delay, with the piece still in the preview.
Console console_before(const Situation& situation);

// The position as a puzzle, if it is one. All of it follows from the position, so a link need hold no more.
std::optional<Puzzle> puzzle_at(const Situation& situation, const DeepJudge& judge);

struct PuzzleWish {
    std::optional<Theme> theme;
    bool insists = false;  // on the theme, where hands seldom meet it
    std::optional<int> rating;
};

// Looks through games that simulated people play under these NES rules, and takes what comes near the wish.
// Nothing if they give no puzzle, as when the level is far too fast for the hands.
std::optional<Puzzle> find_puzzle(const Rules& rules, const PuzzleWish& wish, Random random, const DeepJudge& judge);

}  // namespace longbar
