#include "review/hands/hands.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "core/drops.hpp"

// Times are in the console's frames. A video shows each a little late, by up to one of its pictures, so no single time
// is trusted: means over many are exact, since the lateness cancels out.
namespace longbar {

namespace {

constexpr std::size_t kLeastSamples = 6;

double frame_of(const PathPoint& point, const Timing& timing) {
    constexpr float kLongestFall = 600;  // so that any count of frames fits an int
    return std::min(point.seconds, kLongestFall) * timing.frames_per_second;
}

double quantile(std::vector<double> values, double share) {
    const auto nth = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, nth);
    return *nth;
}

double mean(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

// The frames of shifts one way, with none the other way between them.
struct Run {
    std::vector<double> frames;
    bool opens = false;  // it is the piece's first
    int side = 0;
};

// Several shifts between two pictures are spread over the time between them.
std::vector<Run> runs_of(const Turn& turn, const Timing& timing, double picture_frames) {
    std::vector<Run> runs;
    int side = 0;
    int x = spawn_placement(turn.placement.piece()).x;
    for (const PathPoint& point : turn.path) {
        const int columns = point.placement.x - std::exchange(x, point.placement.x);
        if (columns == 0) continue;
        if (columns * side <= 0) runs.push_back({.opens = runs.empty(), .side = columns < 0 ? -1 : 1});
        side = columns;
        for (int left = std::abs(columns) - 1; left >= 0; --left) {
            runs.back().frames.push_back(frame_of(point, timing) - picture_frames * left / std::abs(columns));
        }
    }
    return runs;
}

bool is_charging_wait(double frames, const Timing& timing) { return std::abs(frames - timing.full_charge) < 1.3; }

class Shifts {
public:
    Shifts(const GameRecord& record, const Timing& timing, double picture_frames)
        : timing_(timing), slack_(std::max(picture_frames, 1.0) + 0.3) {
        for (const Turn& turn : record.turns) {
            for (Run& run : runs_of(turn, timing, picture_frames)) runs_.push_back(std::move(run));
        }
        for (const Run& run : runs_) {
            for (std::size_t at = 1; at < run.frames.size(); ++at) gaps_.push_back(run.frames[at] - run.frames[at - 1]);
        }
    }

    std::optional<InputLimits> shifting() const {
        if (gaps_.size() < kLeastSamples) return std::nullopt;
        if (is_das()) return InputLimits{.das = true, .quick_tap = shows_quick_taps()};
        const auto rate = static_cast<int>(std::lround(timing_.second_frames / period()));
        return InputLimits{.tap_hz = std::clamp(rate, 1, timing_.max_tap_hz())};
    }

    int delay_frames() const {
        std::vector<double> starts;
        for (const Run& run : runs_) {
            if (run.opens && run.frames.size() >= 3) starts.push_back(run.frames.front());
        }
        constexpr int kLongest = 12;
        return starts.size() < kLeastSamples ? 0 : std::clamp(static_cast<int>(quantile(starts, 0.1)), 0, kLongest);
    }

    // The usual frames from one shift to the next. Pauses are left out.
    double period() const {
        const double longest = std::max(quantile(gaps_, 0.35) * 1.5, quantile(gaps_, 0.35) + slack_);
        std::vector<double> steady = gaps_;
        std::erase_if(steady, [&](double gap) { return gap > longest; });
        return std::max(mean(steady), 1.0);
    }

private:
    // A held key repeats at just the rate of 10 Hz taps. They differ after a fresh press, where only a held key waits.
    bool is_das() const {
        constexpr std::size_t kRunsThatShowAWait = 25;
        if (std::abs(period() - timing_.repeat_frames()) > 0.5) return false;
        std::vector<double> pauses;  // about as long as the wait
        int taps = 0;
        for (const Run& run : runs_) {
            bool fresh = !run.opens || run.frames.front() > timing_.full_charge + slack_;
            for (std::size_t at = 1; at < run.frames.size(); ++at) {
                const double gap = run.frames[at] - run.frames[at - 1];
                const bool about_a_wait = std::abs(gap - timing_.full_charge) < slack_ + 1;
                if (about_a_wait && (fresh || at == 1)) pauses.push_back(gap);
                if (fresh && is_repeat(gap)) ++taps;
                fresh = gap > timing_.repeat_frames() + slack_ && !is_charging_wait(gap, timing_);
            }
        }
        const bool centred = !pauses.empty() && std::abs(mean(pauses) - timing_.full_charge) < 1.2;
        const auto waits =
            centred ? std::ranges::count_if(pauses, [&](double gap) { return is_charging_wait(gap, timing_); }) : 0;
        if (!is_even()) return waits > 2 * taps;
        if (waits > 0) return 4 * waits > taps;
        return (taps == 0 && runs_.size() < kRunsThatShowAWait) || (taps <= 1 && starts_like_a_held_key());
    }

    bool is_repeat(double frames) const { return std::abs(frames - timing_.repeat_frames()) < slack_; }

    // No thumb taps as evenly as the console repeats.
    bool is_even() const {
        const auto exact = std::ranges::count_if(
            gaps_, [&](double gap) { return std::abs(gap - timing_.repeat_frames()) < slack_ - 0.7; });
        return 5 * exact >= 4 * std::ranges::count_if(gaps_, [&](double gap) {
                                return std::abs(gap - timing_.repeat_frames()) < slack_ + 1;
                            });
    }

    // Its first shift waits for what the charge lacks, where taps this even would start at once.
    bool starts_like_a_held_key() const {
        const auto is_long = [](const Run& run) { return run.opens && run.frames.size() >= 2; };
        const auto waits = [&](const Run& run) {
            return is_long(run) && run.frames.front() > slack_ && run.frames.front() < timing_.full_charge - slack_;
        };
        return 5 * std::ranges::count_if(runs_, waits) > std::ranges::count_if(runs_, is_long);
    }

    bool shows_quick_taps() const {
        const auto ends_quickly = [&](const Run& run) {
            const std::size_t count = run.frames.size();
            return count >= 3 && run.frames[count - 1] - run.frames[count - 2] < timing_.repeat_frames() - slack_;
        };
        const auto quick = static_cast<std::size_t>(std::ranges::count_if(runs_, ends_quickly));
        return quick >= 3 + runs_.size() / 50;
    }

    const Timing& timing_;
    double slack_;  // how far the time between two sights may be off
    std::vector<Run> runs_;
    std::vector<double> gaps_;
};

// When a piece that had come to a stop in the open was moved again: the player had seen the next piece.
std::optional<double> adjustment_of(const Turn& turn, const Timing& timing, double pause) {
    if (!is_straight_drop(turn.board, turn.placement)) return std::nullopt;
    std::optional<double> last_input;
    Placement at = spawn_placement(turn.placement.piece());
    for (const PathPoint& point : turn.path) {
        if (inputs_between(std::exchange(at, point.placement), point.placement) == 0) continue;
        const double frame = frame_of(point, timing);
        if (last_input && frame - *last_input > pause) return frame;
        last_input = frame;
    }
    return std::nullopt;
}

std::optional<int> reaction_of(const GameRecord& record, const Timing& timing, double pause, bool das) {
    constexpr int kSlowest = 30;  // any later is a habit, not a limit
    std::vector<double> frames;
    for (const Turn& turn : record.turns) {
        if (das && waits_for_charge(turn, timing)) continue;
        if (const auto frame = adjustment_of(turn, timing, pause)) frames.push_back(*frame);
    }
    if (frames.size() < std::max(kLeastSamples, record.turns.size() / 25)) return std::nullopt;
    return std::min(static_cast<int>(std::lround(quantile(frames, 0.25))), kSlowest);
}

std::optional<int> killscreen_of(const GameRecord& record, const Timing& timing) {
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

}  // namespace

SeenHands hands_in_paths(const GameRecord& record, const Timing& timing) {
    const double picture_frames =
        record.frame_seconds.value_or(1 / timing.frames_per_second) * timing.frames_per_second;
    const Shifts shifts(record, timing, picture_frames);
    SeenHands seen{.shifting = shifts.shifting(), .killscreen = killscreen_of(record, timing)};
    if (!seen.shifting) return seen;
    seen.reaction_frames = reaction_of(record, timing, 1.5 * shifts.period() + picture_frames, seen.shifting->das);
    if (!seen.shifting->das) seen.delay_frames = shifts.delay_frames();
    return seen;
}

bool waits_for_charge(const Turn& turn, const Timing& timing) {
    return std::ranges::any_of(runs_of(turn, timing, 0), [&](const Run& run) {
        return run.frames.size() >= 2 && is_charging_wait(run.frames[1] - run.frames[0], timing);
    });
}

int side_cut_short(const Turn& turn, const Situation& situation, int frames_to_next_shift) {
    const Timing& timing = situation.rules.timing();
    const Gravity gravity = situation.gravity();
    const std::vector<Run> runs = runs_of(turn, timing, 0);
    if (runs.empty()) return 0;
    const Placement further = turn.placement.moved(runs.back().side, 0);
    if (!Board{}.fits(further)) return 0;
    const double rested_after = frame_of(turn.path.back(), timing) - runs.back().frames.back();
    const auto rows_left = static_cast<int>((rested_after - frames_to_next_shift) * gravity.rows / gravity.frames);
    const bool stopped = rows_left < 0 || !turn.board.fits(further.moved(0, -std::min<int>(rows_left, further.y)));
    return stopped ? runs.back().side : 0;
}

int shifts_seen(const Turn& turn) {
    int shifts = 0;
    for (const Run& run : runs_of(turn, kNtscTiming, 0)) shifts += static_cast<int>(run.frames.size());
    return shifts;
}

}  // namespace longbar
