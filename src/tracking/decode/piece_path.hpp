#pragma once

#include <optional>
#include <vector>

#include "records/game_record.hpp"
#include "tracking/decode/piece_track.hpp"

namespace longbar {

// Rows that a piece fell with nothing else happening to it.
struct FreeFall {
    int rows = 0;
    double seconds = 0;

    double frames_a_row() const { return seconds / rows / kNtscFrame; }
};

struct PiecePath {
    std::vector<PathPoint> points;  // as Turn::path has them
    std::optional<FreeFall> fall;   // after its last shift or turn, if that was long enough to time
};

// Empty where the flight was interrupted.
PiecePath path_of(const PieceTrack& track, Placement placement);

// Times are kept to the millisecond, which is what a .games file stores briefly.
double in_milliseconds(double seconds);

}  // namespace longbar
