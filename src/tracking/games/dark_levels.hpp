#pragma once

#include <vector>

#include "tracking/games/stretch.hpp"

namespace longbar {

// From this level the original takes its colours from beyond their table, and one kind of block may be black.
inline constexpr int kFirstGlitchedLevel = 138;

// Leaves out the turns whose stacks may lack such blocks. A run of turns is whole if pieces of every kind fell in it,
// with no time between them for a hidden one. The counters must be settled.
std::vector<Stretch> parts_in_full_sight(const Stretch& stretch);

}  // namespace longbar
