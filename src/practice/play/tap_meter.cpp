#include "practice/play/tap_meter.hpp"

#include <algorithm>

namespace longbar {

std::optional<double> TapMeter::Run::hz() const {
    return last > first ? std::optional((taps - 1) / (last - first)) : std::nullopt;
}

std::optional<double> TapMeter::mean_hz() const { return total_.hz(); }

void TapMeter::end_run() {
    constexpr int kLeastTaps = 3;
    if (run_.taps >= kLeastTaps && run_.hz()) {
        total_.taps += run_.taps - 1;
        total_.last += run_.last - run_.first;
        best_hz_ = std::max(best_hz_, run_.hz());
    }
    run_ = {};
}

void TapMeter::watch(const Console& before, const Console& after, double shift_seconds) {
    constexpr double kPauseSeconds = 0.27;  // a later tap is a tuck or a second thought
    const Buttons side = after.held & ~before.held & button::kSideways;
    if (side != 0) ++taps_;
    if (before.state != PlayState::Control) {
        end_run();
        shows_this_piece_ = false;
        return;
    }
    if (side == 0) return;
    if (side != side_ || shift_seconds - run_.last > kPauseSeconds) end_run();
    side_ = side;
    if (run_.taps++ == 0) run_.first = shift_seconds;
    run_.last = shift_seconds;
    if (!shows_this_piece_ || run_.taps >= shown_.taps) shown_ = run_;
    shows_this_piece_ = true;
}

}  // namespace longbar
