#pragma once

#include <cstdint>

#include "core/result.hpp"
#include "emulator/ram.hpp"

namespace longbar {

inline constexpr int kHighestMenuLevel = 19;

// Refuses rules that the original game cannot be played by.
Status check_playable(const Rules& rules);

// The frames to wait in the level menu. They decide the pieces.
constexpr int menu_wait(std::uint64_t seed) { return static_cast<int>(seed % 1000); }

// The buttons that lead on from a screen, towards an A-type game at `level`, when it has been up for `frames` frames.
// They do not depend on where a cursor stands, and repeat until the screen changes.
Buttons menu_buttons(GameScreen screen, int frames, int level, int wait_frames);

}  // namespace longbar
