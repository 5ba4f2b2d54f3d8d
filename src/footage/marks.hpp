#pragma once

#include <span>
#include <string>

#include "footage/footage.hpp"
#include "vision/layout.hpp"

namespace longbar {

// Hands the frames to the reader as they are drawn, with no codec in between.
GamesRead read_footage(Footage& footage, std::span<const FieldLayout> given = {}, double batch_seconds = 0.5);

// What was read, against the truth. A placement is right in its own player's and game's record alone.
struct Marks {
    void add(const Footage& footage, std::span<const GameRecord> read);

    int placements = 0;  // that could be seen
    int found = 0;
    int invented = 0;
    int counters = 0;  // a level, lines, score and next piece for each placement that was read
    int counters_read = 0;
    int counters_wrong = 0;
};

std::string describe(const Marks& marks);

}  // namespace longbar
