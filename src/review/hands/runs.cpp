#include "review/hands/runs.hpp"

#include <algorithm>
#include <cmath>

namespace longbar {

double frame_of(const PathPoint& point, const Timing& timing) {
    constexpr float kLongestFall = 600;  // so that any count of frames fits an int
    return std::min(point.seconds, kLongestFall) * timing.frames_per_second;
}

bool ShiftRun::waits_for_charge(const Timing& timing) const {
    return frames.size() >= 2 && std::abs(frames[1] - frames[0] - timing.full_charge) < 3;
}

std::vector<ShiftRun> runs_of(const Turn& turn, const Timing& timing) {
    constexpr double kQuickestTap = 2;  // of several shifts between two pictures
    std::vector<ShiftRun> runs;
    int x = spawn_placement(turn.placement.piece()).x;
    for (const PathPoint& point : turn.path) {
        const int columns = point.placement.x - std::exchange(x, point.placement.x);
        if (columns == 0) continue;
        if (runs.empty() || columns * runs.back().side < 0)
            runs.push_back({.side = columns < 0 ? -1 : 1, .opens = runs.empty()});
        for (int left = std::abs(columns) - 1; left >= 0; --left)
            runs.back().frames.push_back(frame_of(point, timing) - kQuickestTap * left);
    }
    return runs;
}

}  // namespace longbar
