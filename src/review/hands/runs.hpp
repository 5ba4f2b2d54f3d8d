#pragma once

#include <vector>

#include "records/game_record.hpp"

// Times are in the console's frames, from the first sight of a piece. A recording shows each a little late, and
// unevenly.
namespace longbar {

double frame_of(const PathPoint& point, const Timing& timing);

// A piece's shifts one way, with none the other way between them.
struct ShiftRun {
    std::vector<double> frames;
    int side = 0;
    bool opens = false;  // it is the piece's first

    // Under DAS, whether its first shift must have come from a new press, which empties the charge.
    bool starts_afresh(const Timing& timing) const { return !opens || frames.front() > timing.full_charge + 2; }

    // Whether the piece shifted once and then stood waiting, as it does under DAS without a charge.
    bool waits_for_charge(const Timing& timing) const;
};

std::vector<ShiftRun> runs_of(const Turn& turn, const Timing& timing);

}  // namespace longbar
