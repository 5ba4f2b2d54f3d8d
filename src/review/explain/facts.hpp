#pragma once

#include "review/explain/fact.hpp"
#include "review/explain/landing.hpp"

// Each finds one sort of fact that is true of a move, and not of another.
namespace longbar::facts {

inline constexpr int kTopSpeedRows = 3;  // the `hard_rows` at a row a frame

struct Pair {
    const Board& before;
    const Landing& one;  // that the fact is about
    const Landing& other;
    int hard_rows = kRows;  // from this height, the stack is in the way to the sides
};

using Look = std::optional<Fact> (*)(const Pair&);

std::optional<Fact> blocked_well(const Pair& pair);
std::optional<Fact> new_hole(const Pair& pair);
std::optional<Fact> burn(const Pair& pair);
std::optional<Fact> stays_covered(const Pair& pair);
std::optional<Fact> buries(const Pair& pair);
std::optional<Fact> bar_gap(const Pair& pair);
std::optional<Fact> not_ready(const Pair& pair);
std::optional<Fact> stays_high(const Pair& pair);
std::optional<Fact> tower(const Pair& pair);
std::optional<Fact> spike(const Pair& pair);
std::optional<Fact> low_left(const Pair& pair);
std::optional<Fact> narrow_gap(const Pair& pair);
std::optional<Fact> no_spot(const Pair& pair);
std::optional<Fact> far_from_ready(const Pair& pair);
std::optional<Fact> step(const Pair& pair);

Board cells_of(Placement placement);

}  // namespace longbar::facts
