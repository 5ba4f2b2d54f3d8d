#pragma once

#include <optional>
#include <span>

#include "tracking/games/stretch.hpp"

// What the flight of its pieces tells about a game.
namespace longbar {

// A piece three cells wide appears right of the middle, and so left of it in a mirror. Nothing where too few were seen.
std::optional<bool> is_mirrored(std::span<const Stretch> game);

// Turns it the right way round. Its counters were read backwards, and are forgotten.
void unmirror(Stretch& stretch);

// By the speed of the fall and the wait for the next piece. The levels must be settled.
bool is_pal(std::span<const Stretch> game);

}  // namespace longbar
