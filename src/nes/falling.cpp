#include "nes/falling.hpp"

#include <algorithm>
#include <numeric>

namespace longbar {

TapRhythm::TapRhythm(int tap_hz, const Timing& timing) {
    const int rate = std::min(tap_hz, timing.max_tap_hz());
    cycle_ = timing.second_frames / std::gcd(timing.second_frames, rate);
    for (int tap = 0, frame = 0; frame < cycle_; frame = (timing.second_frames * ++tap + rate - 1) / rate) {
        tap_frames_ |= std::uint64_t{1} << frame;
    }
}

Falling spawned(const Situation& situation) {
    // The last piece may have been tapped on its lock frame, this long ago at the least. Only rates below 6 Hz notice.
    constexpr int kFramesSinceLock = 11;
    const InputLimits& limits = situation.rules.limits;
    const Timing& timing = situation.rules.timing();
    const bool first_piece = situation.lines == 0 && situation.board == Board{};
    Falling falling{.at = spawn_placement(situation.piece), .hang_frames = first_piece ? timing.first_piece_frames : 0};
    if (limits.das) {
        falling.hand.charge = std::min<int>(situation.das_charge, timing.full_charge);
        // Without the preview the piece is unknown during the entry delay, and so is the side to hold.
        falling.may_prehold = situation.rules.preview && !first_piece;
    } else if (timing.second_frames / limits.tap_hz > kFramesSinceLock) {
        falling.hand.run_frame = kFramesSinceLock;
    }
    return falling;
}

}  // namespace longbar
