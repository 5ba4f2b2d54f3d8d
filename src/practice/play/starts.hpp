#pragma once

#include <array>
#include <string_view>

#include "arena/live_game.hpp"

namespace longbar {

// Hard parts of a game, to be played again and again.
enum class Exercise : std::uint8_t { Dig, Drought, Transition, Level29, TallLeft };

inline constexpr std::array<std::string_view, 5> kExerciseIds{"dig", "drought", "transition", "level-29", "tall-left"};

Result<Exercise> parse_exercise(std::string_view id);

// Gives the game its stack, and where the exercise needs them its lines, level and pieces. Each seed gives another.
void set_up(Exercise exercise, LiveSetup& setup);

}  // namespace longbar
