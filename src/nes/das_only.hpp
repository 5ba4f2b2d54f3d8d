#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "nes/falling.hpp"

namespace longbar {

// A hand that holds keys, and taps as far as TetrisGYM's DAS-only rule allows. The rule times each tap from the first
// of its string. Here each gap is timed by itself, which keeps the rule with far fewer states.
class DasOnly {
public:
    static constexpr int kTurnFrames = 2;     // it may turn on every other frame
    static constexpr int kStringFrames = 16;  // so long after a tap, the next begins a new string
    static constexpr int kSteadyTaps = 4;     // from here on all gaps are alike
    static constexpr int kSpent = 5;          // a string is cut off at ten taps, so a later tap into a wall ends it

    explicit DasOnly(const Timing& timing) : timing_(&timing) {}

    // Whether the console tries a shift on a frame with this direction down.
    bool shifts(Hand hand, int direction) const {
        return direction != 0 && (direction != hand.held || hand.may_let_go(*timing_));
    }

    // Letting go before a shift is due serves only to tap again at once.
    bool lifts(Hand hand, int direction) const { return direction == 0 && !hand.may_let_go(*timing_); }

    // The hand after a frame with this direction down, or none; nothing if that is not allowed.
    std::optional<Hand> after(Hand hand, std::int8_t direction, bool blocked) const {
        TapString& string = hand.string;
        if (const int lifted = std::exchange(string.lifted, 0); lifted != 0 && direction != lifted) return std::nullopt;
        string = a_frame_later(string);
        if (direction == 0) {
            if (lifts(hand, direction)) {
                if (!may_tap(a_frame_later(string), hand.held)) return std::nullopt;
                string.lifted = hand.held;
            }
        } else if (!shifts(hand, direction)) {
            ++hand.charge;
        } else if (direction == hand.held) {
            hand.charge = blocked ? timing_->full_charge : timing_->repeat_charge;
        } else {
            if (!may_tap(string, direction)) return std::nullopt;
            const int taps = string.side != direction ? 1 : blocked ? kSpent : std::min(string.taps + 1, kSteadyTaps);
            string = {direction, static_cast<std::uint8_t>(taps)};
            hand.charge = blocked ? timing_->full_charge : 0;
        }
        hand.held = direction;
        return hand;
    }

    static TapString a_frame_later(TapString string) {
        constexpr int kMadeUpFrames = 8;  // a pause this long makes up for a quick start
        if (string.side == 0) return string;
        if (++string.frames == kStringFrames) return {};
        if (string.frames == kMadeUpFrames && string.taps != kSpent) string.taps = kSteadyTaps;
        return string;
    }

private:
    // The rule lets a tap to the other side come at once. Nobody can rock the pad that fast, so it waits as a second
    // tap.
    bool may_tap(TapString string, int direction) const {
        const auto& due = timing_->das_only_taps;
        if (string.side == -direction) return string.frames >= due[1];
        return string.side != direction ||
               (string.taps != kSpent && string.frames >= due[string.taps] - due[string.taps - 1]);
    }

    const Timing* timing_;
};

}  // namespace longbar
