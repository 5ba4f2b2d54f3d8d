#pragma once

#include <optional>

#include "records/game_record.hpp"

// What else the paths of a game's pieces show. Each is absent where they show too little.
namespace longbar {

// When the player acts on the next piece.
std::optional<int> reaction_in(const GameRecord& record, const InputLimits& hands, const Timing& timing);

// The frames from the spawn to the first tap, when the player is prompt.
std::optional<int> delay_in(const GameRecord& record, const Timing& timing);

// The level from which pieces fell two rows a frame.
std::optional<int> killscreen_in(const GameRecord& record, const Timing& timing);

}  // namespace longbar
