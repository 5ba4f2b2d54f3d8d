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

SeenHands hands_in_paths(const GameRecord& record, const Timing& timing);

// Whether the piece shifted once and then stood waiting, as it does under DAS without a charge.
bool waits_for_charge(const Turn& turn, const Timing& timing);

// The side to which the piece was still moving when the stack stopped it, -1 or 1; 0 if it was not, or if its path is
// unknown. Its next shift was due so many frames after its last.
int side_cut_short(const Turn& turn, const Situation& situation, int frames_to_next_shift);

// How often the path shows the piece shifting.
int shifts_seen(const Turn& turn);

}  // namespace longbar
