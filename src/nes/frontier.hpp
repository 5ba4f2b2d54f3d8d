#pragma once

#include <algorithm>
#include <array>

#include "nes/console.hpp"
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
    std::array<Poses, 60> runs_;  // by Hand::run_frame
};

class DasFrontier {
public:
    DasFrontier(const Falling& from, bool quick_taps) : quick_taps_(quick_taps) {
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
        for (const auto& [hand, poses] : before) {
            if (poses != 0) press_one(hand, poses, room.fitting(y), age);
        }
        if (age % kBeatFrames == 0) for_each([&](Hand, Poses& poses) { poses |= room.turn(poses, y); });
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

    // The hand is packed so that entries need no clearing.
    struct Entry {
        std::uint64_t packed_hand;
        Poses poses;
        Hand hand() const { return std::bit_cast<Hand>(packed_hand); }
    };

    void press_one(std::uint64_t packed_hand, Poses poses, Poses fitting, int age) {
        const auto hand = std::bit_cast<Hand>(packed_hand);
        Hand after = hand;
        after.rest_beats = hand.next_rest_beats(age, false);
        if (hand.quick_tap != 0) {
            quick_tap(after, poses, fitting);
            if (hand.is_quick_tapping()) return;
            after.quick_tap = 0;
        }
        if (!hand.may_let_go()) {
            ++after.charge;
            add(after, poses);
        } else {
            if (hand.held != 0) shift(after, kRepeatCharge, poses, fitting);
            after.held = 0;
            add(after, poses);
        }
        if (!hand.may_press_afresh(age)) return;
        for (const std::int8_t direction : kDirections) {
            if (direction == hand.held) continue;
            shift({.held = direction, .rest_beats = hand.next_rest_beats(age, true)}, 0, poses, fitting);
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
        if (quick_taps_ && charge_if_moved == kRepeatCharge) moved.quick_tap = hand.held;
        add(moved, shifted(poses, hand.held) & fitting);
        hand.charge = kFullCharge;
        add(hand, poses & ~shifted(fitting, -hand.held));
    }

    void add(Hand hand, Poses poses) {
        if (poses == 0) return;
        // During a quick tap, the charge and the key follow from how far it has come.
        const int hold =
            hand.quick_tap == 0 ? hand.charge * 3 + hand.held + 1 : kHolds + kQuickTapFrames + hand.quick_tap;
        std::uint8_t& place = places_[hold * kBeatsBetweenPresses + hand.rest_beats];
        if (place == 0) {
            entries_[side_][size_] = {std::bit_cast<std::uint64_t>(hand), poses};
            place = ++size_;
        } else {
            entries_[side_][place - 1].poses |= poses;
        }
    }

    bool quick_taps_;
    std::array<std::array<Entry, kHands>, 2> entries_;  // this frame's and the last one's
    std::array<std::uint8_t, kHands> places_{};         // one more than a hand's place in entries_, or 0
    int side_ = 0;
    std::size_t size_ = 0;
};

}  // namespace longbar
