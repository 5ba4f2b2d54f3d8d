#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "nes/falling.hpp"
#include "nes/poses.hpp"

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

// As the frontiers of frontier.hpp.
class DasOnlyFrontier {
public:
    DasOnlyFrontier(const Falling& from, const Timing& timing) : rule_(timing) {
        constexpr std::size_t kUsualHands = 256;
        entries_.reserve(kUsualHands);
        before_.reserve(kUsualHands);
        Hand hand = from.hand;
        add(hand, poses_of(from.at));
        if (!from.may_prehold) return;
        for (const std::int8_t direction : {-1, 1}) {
            hand.held = direction;
            add(hand, poses_of(from.at));
        }
    }

    bool press(const Room& room, int y, int age) {
        // A hand without a string can do all that the same with one can.
        for (Entry& entry : entries_) {
            if (entry.hand.string.side == 0) continue;
            Hand free = entry.hand;
            free.string = {};
            if (const int place = places_[key_of(free)]; place != 0) entry.poses &= ~entries_[place - 1].poses;
        }
        for (const Entry& entry : entries_) places_[key_of(entry.hand)] = 0;
        entries_.swap(before_);
        entries_.clear();
        for (const auto& [hand, poses] : before_) {
            for (std::int8_t direction = -1; direction <= 1 && poses != 0; ++direction) {
                if (rule_.shifts(hand, direction)) {
                    follow(hand, direction, false, shifted(poses, direction) & room.fitting(y));
                    follow(hand, direction, true, poses & ~shifted(room.fitting(y), -direction));
                } else {
                    follow(hand, direction, false, poses);
                }
            }
        }
        if (age % DasOnly::kTurnFrames == 0) for_each([&](Hand, Poses& poses) { poses |= room.turn(poses, y); });
        return true;
    }

    template <class Visit>
    void for_each(Visit visit) {
        for (Entry& entry : entries_) visit(entry.hand, entry.poses);
    }

    // Puts the best hands first. No frame may follow.
    void rank() {
        std::ranges::sort(entries_, {}, [](const Entry& entry) {
            return std::tuple(entry.hand.string.lifted != 0, -entry.hand.charge, key_of(entry.hand));
        });
    }

private:
    static constexpr int kHolds = 5 * (kFullCharge + 1);
    static constexpr int kStrings = 1 + 2 * DasOnly::kSpent * DasOnly::kStringFrames;

    struct Entry {
        Hand hand;
        Poses poses;
    };

    static int key_of(Hand hand) {
        const TapString string = hand.string;
        const int taps = 2 * (string.taps - 1) + (string.side > 0 ? 1 : 0);
        const int place = string.side == 0 ? 0 : 1 + taps * DasOnly::kStringFrames + string.frames;
        return place * kHolds + 5 * hand.charge + 2 + hand.held + 2 * string.lifted;
    }

    void follow(Hand hand, std::int8_t direction, bool blocked, Poses poses) {
        if (poses == 0) return;
        if (const std::optional<Hand> after = rule_.after(hand, direction, blocked)) add(*after, poses);
    }

    void add(Hand hand, Poses poses) {
        std::uint16_t& place = places_[key_of(hand)];
        if (place == 0) {
            entries_.push_back({hand, poses});
            place = static_cast<std::uint16_t>(entries_.size());
        } else {
            entries_[place - 1].poses |= poses;
        }
    }

    DasOnly rule_;
    std::vector<Entry> entries_;
    std::vector<Entry> before_;
    std::array<std::uint16_t, std::size_t{kHolds} * kStrings> places_{};  // one more than a hand's place, or 0
};

}  // namespace longbar
