#pragma once

#include <functional>
#include <span>
#include <string>

#include "api/read_video.hpp"
#include "footage/footage.hpp"

namespace longbar {

// Hands the frames to the reader as they are drawn, with no codec in between. Where it finds nothing, no games.
GamesRead read_shots(int count, double fps, const std::function<Shot(int)>& shoot, api::ReadVideoRequest request = {});
GamesRead read_footage(Footage& footage, api::ReadVideoRequest request = {});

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
