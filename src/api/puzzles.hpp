#pragma once

#include "api/rate.hpp"
#include "people/person.hpp"
#include "practice/puzzles/solver.hpp"

namespace longbar::api {

// Puzzles for the hands and the region of `game`.
struct PuzzlesRequest {
    GameSettings game{
        .defaults = {.limits = {.tap_hz = Person{}.hands.tap_hz, .reaction_frames = kHumanReactionFrames}}};
    std::optional<int> count;
    std::string theme;
    std::optional<int> rating;
    std::string day;

    Flags flags();
    Status check_usage() const;
};

// The themes take turns and the ratings vary, unless they are asked for. A puzzle depends on the seed and its place in
// the list alone.
Result<std::vector<Puzzle>> puzzles(PuzzlesRequest request, const NamedPlayer& judge, Context& context);

// One that suits the solver, whose games had flagged moves of the habits with these ids.
Result<Puzzle> next_puzzle(PuzzlesRequest request, const Solver& solver, std::span<const std::string> habits,
                           const NamedPlayer& judge);

// The one that a link names.
Result<Puzzle> puzzle_at(RateRequest position, const NamedPlayer& judge);

// For a RateRequest.
Fields position_of(const Puzzle& puzzle);

// What follows the page's address: "#puzzles?board=...".
std::string link_to(const Puzzle& puzzle);

Json json_of(const Puzzle& puzzle);

}  // namespace longbar::api
