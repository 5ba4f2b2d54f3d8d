#include "nes/falling.hpp"

#include <numeric>

#include "nes/console.hpp"

namespace longbar {

namespace {

constexpr int kSecondFrames = 60;  // tap rates are counted in whole frames

}  // namespace

TapRhythm::TapRhythm(int tap_hz) : cycle_(kSecondFrames / std::gcd(kSecondFrames, tap_hz)) {
    for (int tap = 0, frame = 0; frame < cycle_; frame = (kSecondFrames * ++tap + tap_hz - 1) / tap_hz) {
        tap_frames_ |= std::uint64_t{1} << frame;
    }
}

bool Hand::may_let_go() const { return held == 0 || charge + 1 >= kFullCharge; }

std::uint8_t Hand::next_rest_beats(int age, bool pressed_afresh) const {
    if (pressed_afresh) return kBeatsBetweenPresses - 1;
    return age % kBeatFrames == 0 && rest_beats > 0 ? rest_beats - 1 : rest_beats;
}

Falling spawned(const Situation& situation) {
    // The last piece may have been tapped on its lock frame, this long ago at the least. Only rates below 6 Hz notice.
    constexpr int kFramesSinceLock = 11;
    const InputLimits& limits = situation.rules.limits;
    const bool first_piece = situation.lines == 0 && situation.board == Board{};
    Falling falling{.at = spawn_placement(situation.piece), .hang_frames = first_piece ? kFirstPieceHangFrames : 0};
    if (limits.das) {
        falling.hand.charge = situation.das_charge;
        // Without the preview the piece is unknown during the entry delay, and so is the side to hold.
        falling.may_prehold = situation.rules.preview && !first_piece;
    } else if (kSecondFrames / limits.tap_hz > kFramesSinceLock) {
        falling.hand.run_frame = kFramesSinceLock;
    }
    return falling;
}

}  // namespace longbar
