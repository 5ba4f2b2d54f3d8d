#pragma once

#include <optional>
#include <vector>

#include "records/game_record.hpp"
#include "tracking/field_reading.hpp"

namespace longbar {

// Placements that follow one another without a gap, their counters not yet filled in.
struct Stretch {
    std::vector<Turn> turns;
    std::vector<ShownCounters> shown;  // while each piece fell, and then once more after the last
    bool last_is_unconfirmed = false;  // it was only seen at rest, and counts only if the game or the clip ends there
};

// Sorts runs into games, and gives each turn the level, lines and score on which most readings and the rules agree.
std::vector<GameRecord> settle_games(std::vector<Stretch> stretches);

// The level behind one reading of its display. From level 30 the original's is garbled, and the lines decide.
std::optional<int> level_shown_as(int digits, std::optional<int> lines);

}  // namespace longbar
