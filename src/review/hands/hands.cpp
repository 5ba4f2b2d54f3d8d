#include "review/hands/hands.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/drops.hpp"
#include "review/hands/runs.hpp"

namespace longbar {

namespace {

constexpr std::size_t kLeastSamples = 6;

double quantile(std::vector<double> values, double share) {
    const auto nth = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, nth);
    return *nth;
}

// When a piece that had come to a stop in the open was moved again: the player had seen the next piece.
std::optional<double> adjustment_of(const Turn& turn, const Timing& timing, double pause, double pause_in_turning) {
    if (!is_straight_drop(turn.board, turn.placement)) return std::nullopt;
    std::optional<double> last_input;
    Placement at = spawn_placement(turn.placement.piece());
    for (const PathPoint& point : turn.path) {
        const Placement before = std::exchange(at, point.placement);
        if (inputs_between(before, at) == 0) continue;
        const double frame = frame_of(point, timing);
        if (last_input && frame - *last_input > (before.x == at.x ? pause_in_turning : pause)) return frame;
        last_input = frame;
    }
    return std::nullopt;
}

}  // namespace

std::optional<int> reaction_in(const GameRecord& record, const InputLimits& hands, const Timing& timing) {
    constexpr int kSlowest = 30;         // any later is a habit, not a limit
    constexpr double kLeastPause = 8.5;  // a roll stumbles for less
    constexpr double kTwoTurns = 12;     // and people take less from one turn to the next
    const double period = hands.das ? timing.repeat_frames() : timing.frames_per_second / hands.tap_hz;
    const auto waits = [&](const ShiftRun& run) { return run.waits_for_charge(timing); };
    std::vector<double> frames;
    for (const Turn& turn : record.turns) {
        if (hands.das && std::ranges::any_of(runs_of(turn, timing), waits)) continue;
        const double pause = std::max(1.5 * period + 2, kLeastPause);
        if (const auto frame = adjustment_of(turn, timing, pause, std::max(pause, kTwoTurns))) frames.push_back(*frame);
    }
    if (frames.size() < std::max(kLeastSamples, record.turns.size() / 25)) return std::nullopt;
    return std::min(static_cast<int>(std::lround(quantile(frames, 0.25))), kSlowest);
}

std::optional<int> delay_in(const GameRecord& record, const Timing& timing) {
    constexpr int kLongest = 12;
    std::vector<double> starts;
    for (const Turn& turn : record.turns) {
        const std::vector<ShiftRun> runs = runs_of(turn, timing);
        if (!runs.empty() && runs[0].frames.size() >= 3) starts.push_back(runs[0].frames[0]);
    }
    if (starts.size() < kLeastSamples) return std::nullopt;
    return std::clamp(static_cast<int>(quantile(starts, 0.1)), 0, kLongest);
}

std::optional<int> killscreen_in(const GameRecord& record, const Timing& timing) {
    struct Fall {
        double rows = 0;
        double frames = 0;
        int pieces = 0;
    };
    std::map<int, Fall, std::greater<>> by_level;
    for (const Turn& turn : record.turns) {
        if (!turn.level || turn.path.size() < 2) continue;
        Fall& fall = by_level[*turn.level];
        fall.rows += turn.path.back().placement.y - turn.path.front().placement.y;
        fall.frames += frame_of(turn.path.back(), timing) - frame_of(turn.path.front(), timing);
        ++fall.pieces;
    }
    std::optional<int> from;
    int pieces = 0;
    for (const auto& [level, fall] : by_level) {
        if (fall.rows < 1.35 * fall.frames) {
            if (fall.pieces >= 3) break;
            continue;
        }
        from = level;
        pieces += fall.pieces;
    }
    return pieces >= 3 ? from : std::nullopt;
}

}  // namespace longbar
