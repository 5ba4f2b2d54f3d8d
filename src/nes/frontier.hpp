#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "nes/falling.hpp"
#include "nes/poses.hpp"

namespace longbar {

// A frontier is everywhere a piece could be on one frame: a set of Poses for each state of the Hand.
// press() tries all that the limits allow in one frame, and says whether more frames on this row could add anything.

class TapFrontier {
public:
    TapFrontier(const Falling& from, const TapRhythm& rhythm) : rhythm_(rhythm) {
        std::fill_n(runs_.begin(), rhythm.cycle(), 0);
        runs_[from.hand.run_frame] = poses_of(from.at);
    }

    bool press(const Room& room, int y, int /*age*/) {
        Poses free = 0;
        Poses carried = 0;
        Poses changed = 0;
        const Poses was_free = runs_[0];
        for (int frame = 0; frame < rhythm_.cycle(); ++frame) {
            const Poses poses = std::exchange(runs_[frame], carried);
            if (frame > 0) changed |= poses ^ carried;
            carried = poses;
            if (rhythm_.may_tap(frame)) {
                const Poses moved = (shifted(poses, -1) | shifted(poses, 1)) & room.fitting(y);
                carried = moved | room.turn(poses | moved, y);
                free |= poses;
            }
        }
        runs_[0] = free | carried;
        return changed != 0 || runs_[0] != was_free;
    }

    // The freest hands come first.
    template <class Visit>
    void for_each(Visit visit) {
        visit(Hand{}, runs_[0]);
        for (auto frame = static_cast<std::uint8_t>(rhythm_.cycle() - 1); frame > 0; --frame) {
            visit(Hand{.run_frame = frame}, runs_[frame]);
        }
    }

private:
    TapRhythm rhythm_;
    std::array<Poses, kNtscTiming.second_frames> runs_;  // by Hand::run_frame
};

class DasFrontier {
public:
    DasFrontier(const Falling& from, const Timing& timing, bool quick_taps) : timing_(timing), quick_taps_(quick_taps) {
        Hand hand = from.hand;
        add(hand, poses_of(from.at));
        if (!from.may_prehold) return;
        for (const std::int8_t direction : kDirections) {
            hand.held = direction;
            add(hand, poses_of(from.at));
        }
    }

    bool press(const Room& room, int y, int age) {
        const std::span<const Entry> before(entries_[side_].data(), size_);
        side_ ^= 1;
        size_ = 0;
        places_.fill(0);
        const bool on_beat = is_on_beat(age, timing_);
        for (const Entry& entry : before) {
            if (entry.poses != 0) press_one(entry.hand(), entry.poses, room.fitting(y), on_beat);
        }
        if (on_beat) for_each([&](Hand, Poses& poses) { poses |= room.turn(poses, y); });
        return true;
    }

    template <class Visit>
    void for_each(Visit visit) {
        for (Entry& entry : std::span(entries_[side_].data(), size_)) visit(entry.hand(), entry.poses);
    }

private:
    static constexpr std::array<std::int8_t, 2> kDirections{-1, 1};
    static constexpr int kHolds = 3 * (kFullCharge + 1);
    static constexpr int kHands = (kHolds + 2 * kQuickTapFrames + 1) * kBeatsBetweenPresses;

    // Without a Hand's defaults, so that entries need no clearing.
    struct Entry {
        std::int8_t held;
        std::uint8_t charge;
        std::uint8_t rest_beats;
        std::int8_t quick_tap;
        Poses poses;

        Hand hand() const { return {.held = held, .charge = charge, .rest_beats = rest_beats, .quick_tap = quick_tap}; }
    };

    void press_one(const Hand& hand, Poses poses, Poses fitting, bool on_beat) {
        Hand after = hand;
        after.rest_beats = hand.next_rest_beats(on_beat, false);
        if (hand.quick_tap != 0) {
            quick_tap(after, poses, fitting);
            if (hand.is_quick_tapping()) return;
            after.quick_tap = 0;
        }
        if (!hand.may_let_go(timing_)) {
            ++after.charge;
            add(after, poses);
        } else {
            if (hand.held != 0) shift(after, timing_.repeat_charge, poses, fitting);
            after.held = 0;
            add(after, poses);
        }
        if (!hand.may_press_afresh(on_beat)) return;
        for (const std::int8_t direction : kDirections) {
            if (direction == hand.held) continue;
            shift({.held = direction, .rest_beats = hand.next_rest_beats(on_beat, true)}, 0, poses, fitting);
        }
    }

    // Lets go, or presses again. The tap is not made into a wall, and counts as a fresh press.
    void quick_tap(Hand hand, Poses poses, Poses fitting) {
        const std::int8_t side = hand.quick_tap_side();
        if (hand.is_quick_tap_due()) {
            add({.held = side, .rest_beats = kBeatsBetweenPresses - 1}, shifted(poses, side) & fitting);
        } else {
            hand.held = 0;
            hand.quick_tap += side;
            add(hand, poses);
        }
    }

    // A blocked shift charges the counter in full: the wall charge.
    void shift(Hand hand, std::uint8_t charge_if_moved, Poses poses, Poses fitting) {
        Hand moved = hand;
        moved.charge = charge_if_moved;
        if (quick_taps_ && charge_if_moved != 0) moved.quick_tap = hand.held;
        add(moved, shifted(poses, hand.held) & fitting);
        hand.charge = timing_.full_charge;
        add(hand, poses & ~shifted(fitting, -hand.held));
    }

    void add(Hand hand, Poses poses) {
        if (poses == 0) return;
        // During a quick tap, the charge and the key follow from how far it has come.
        const int hold =
            hand.quick_tap == 0 ? hand.charge * 3 + hand.held + 1 : kHolds + kQuickTapFrames + hand.quick_tap;
        std::uint8_t& place = places_[hold * kBeatsBetweenPresses + hand.rest_beats];
        if (place == 0) {
            entries_[side_][size_] = {hand.held, hand.charge, hand.rest_beats, hand.quick_tap, poses};
            place = ++size_;
        } else {
            entries_[side_][place - 1].poses |= poses;
        }
    }

    const Timing& timing_;
    bool quick_taps_;
    std::array<std::array<Entry, kHands>, 2> entries_;  // this frame's and the last one's
    std::array<std::uint8_t, kHands> places_{};         // one more than a hand's place in entries_, or 0
    int side_ = 0;
    std::size_t size_ = 0;
};

}  // namespace longbar
