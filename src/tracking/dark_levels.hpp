#pragma once

#include "tracking/stretch.hpp"

namespace longbar {

// From this level the original takes its colours from beyond their table, and one kind of block may be black.
inline constexpr int kFirstGlitchedLevel = 138;

// Drops the last turns, or all, if their stacks may lack such blocks. A stack is whole once pieces of every kind have
// fallen on it, with no time between them for a hidden one. The counters must be settled.
void keep_turns_in_full_sight(Stretch& stretch);

}  // namespace longbar
