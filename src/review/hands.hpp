#pragma once

#include <optional>

#include "records/game_record.hpp"

namespace longbar {

// What the paths of a game's pieces show of the player. Each part is absent where they show too little.
struct SeenHands {
    std::optional<InputLimits> shifting;  // das, quick_tap and tap_hz
    std::optional<int> reaction_frames;
    int delay_frames = 0;           // from the spawn to the first tap, when the player is prompt
    std::optional<int> killscreen;  // the level from which pieces fell two rows a frame
};

SeenHands hands_in_paths(const GameRecord& record);

// Whether the piece shifted once and then stood waiting, as it does under DAS without a charge.
bool waits_for_charge(const Turn& turn);

}  // namespace longbar
