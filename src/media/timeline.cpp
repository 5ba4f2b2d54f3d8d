#include "media/timeline.hpp"

#include <algorithm>
#include <cmath>

namespace longbar {

namespace {

constexpr double kMaxSecondsMissing = 1.5;
constexpr double kMaxSecondsOutOfOrder = 1;
constexpr double kMaxStreamGapSeconds = 10;  // as in the ffmpeg program
constexpr double kMaxStepSeconds = 0.1;

// Decoders give one stamp with different errors of rounding.
double to_microseconds(double seconds) { return std::round(seconds * 1e6) / 1e6; }

}  // namespace

bool stops_short(double reached, double length) { return reached + kMaxSecondsMissing < length; }

// Where recordings were joined, the clock starts again. A transport stream's may then start anywhere; in other files a
// step forward is a picture that stood still.
bool Timeline::is_break(double step) const {
    return clock_may_jump_ ? step < 0 || step > kMaxStreamGapSeconds : step < -kMaxSecondsOutOfOrder;
}

Moment Timeline::add(std::optional<double> stamp) {
    double now = last_ ? seconds() + frame_seconds_ : 0;
    if (stamp) {
        origin_ = origin_.value_or(*stamp - now);
        const double step = to_microseconds(*stamp - *origin_) - seconds();
        if (last_ && is_break(step)) origin_ = *stamp - (seconds() + step_);
        if (last_ && step > 0 && step <= kMaxStepSeconds) step_ = step;
        now = std::clamp(to_microseconds(*stamp - *origin_), std::min(seconds(), 1e9), 1e9);
    }
    last_ = Moment{last_ ? last_->frame + 1 : std::llround(now / frame_seconds_), now};
    return *last_;
}

std::optional<VideoDamage> Timeline::damage(const FileOutline& file, bool at_end) const {
    if (at_end && (file.cut_off || (file.broken && stops_short(seconds(), file.length.value_or(0)))))
        return VideoDamage{seconds(), file.length, /*cut_off=*/true};
    return damaged_at_ ? std::optional(VideoDamage{*damaged_at_}) : std::nullopt;
}

}  // namespace longbar
