#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "nes/falling.hpp"
#include "nes/poses.hpp"

namespace longbar {

// A DasFrontier for listing moves without quick taps, several times as fast. It files each held key under the frame of
// its next shift, and not under its charge, so a frame touches only the keys that shift on it.
class DasTimeline {
public:
    DasTimeline(const Falling& from, const Timing& timing)
        : full_charge_(timing.full_charge),
          repeat_frames_(timing.repeat_frames()),
          frames_to_beat_((repeat_frames_ - from.age % repeat_frames_) % repeat_frames_),
          first_charge_(from.hand.charge),
          all_(poses_of(from.at)) {
        const int rest = from.hand.rest_beats;
        if (from.hand.held == 0) never_held_[rest] = all_;
        for (int side = 0; side < kSides; ++side) {
            if (from.hand.held != direction_of(side) && !from.may_prehold) continue;
            (first_charge_ >= full_charge_ ? walled_ : due_at(full_charge_ - 1 - first_charge_))[side][rest] = all_;
        }
    }

    // As for the frontiers.
    bool press(const Room& room, int y, int /*age*/) {
        if (frames_to_beat_-- > 0) {
            shift_held_keys(room.fitting(y));
        } else {
            frames_to_beat_ = repeat_frames_ - 1;
            press_on_beat(room, y);
        }
        return true;
    }

    // Lets every pose fall a row or lock; says whether any is still falling.
    bool fall(const Room& room, int y, MoveList& locked) {
        const Poses below = room.fitting(y + 1);
        if ((all_ & ~below) == 0) return true;
        lock(room, y, all_ & room.fitting(y) & ~below, locked);
        for_each_set([&](ByRest& set) { set = {set[0] & below, set[1] & below, set[2] & below}; });
        all_ &= below;
        return all_ != 0;
    }

private:
    static constexpr int kSides = 2;
    static constexpr unsigned kFrames = kFullCharge;  // no key waits longer for its shift
    static_assert(kBeatsBetweenPresses == 3);

    using ByRest = std::array<Poses, kBeatsBetweenPresses>;  // by Hand::rest_beats
    using Held = std::array<ByRest, kSides>;

    static constexpr int direction_of(int side) { return 2 * side - 1; }
    static Poses any_of(const ByRest& set) { return set[0] | set[1] | set[2]; }
    static Poses any_of(const Held& held) { return any_of(held[0]) | any_of(held[1]); }

    // The keys that shift so many frames after the coming one.
    Held& due_at(unsigned frames) {
        const unsigned frame = (now_ + frames) % kFrames;
        frames_in_use_ |= 1U << frame;
        return due_[frame];
    }

    template <class Visit>
    void for_each_frame_in_use(Visit visit) {
        for (unsigned rest = frames_in_use_; rest != 0; rest &= rest - 1) visit(std::countr_zero(rest));
    }

    template <class Visit>
    void for_each_set(Visit visit) {
        visit(never_held_);
        visit(let_go_when_due_);
        visit(let_go_when_walled_);
        visit(walled_[0]);
        visit(walled_[1]);
        for_each_frame_in_use([&](int frame) {
            visit(due_[frame][0]);
            visit(due_[frame][1]);
        });
    }

    // A key that is due or against a wall is let go, or else shifts if it can.
    void shift_held_keys(Poses fitting) {
        const unsigned frame = now_;
        now_ = (now_ + 1) % kFrames;
#pragma GCC unroll 3
        for (int rest = 0; rest < kBeatsBetweenPresses; ++rest) {
            let_go_when_walled_[rest] |= walled_[0][rest] | walled_[1][rest];
        }
        const Poses freed = (shifted(any_of(walled_[0]), -1) | shifted(any_of(walled_[1]), 1)) & fitting;
        if ((freed | (frames_in_use_ >> frame & 1)) == 0) return;
        frames_in_use_ &= ~(1U << frame);

        const unsigned next_frame = (frame + repeat_frames_) % kFrames;
        Held& due = due_[frame];
        Held& again = due_[next_frame];
        Poses all_moved = 0;
#pragma GCC unroll 3
        for (int rest = 0; rest < kBeatsBetweenPresses; ++rest) {
            let_go_when_due_[rest] |= due[0][rest] | due[1][rest];
#pragma GCC unroll 2
            for (int side = 0; side < kSides; ++side) {
                const Poses poses = std::exchange(due[side][rest], 0) | walled_[side][rest];
                const Poses moved = shifted(poses, direction_of(side)) & fitting;
                again[side][rest] |= moved;
                all_moved |= moved;
                walled_[side][rest] = poses & ~shifted(fitting, -direction_of(side));
            }
        }
        frames_in_use_ |= (all_moved != 0 ? 1U : 0U) << next_frame;
        all_ |= all_moved;
    }

    void press_on_beat(const Room& room, int y) {
        const Poses free = never_held_[0] | let_go_when_due_[0] | let_go_when_walled_[0];
        std::array<Poses, kSides> may_press{free | walled_[1][0], free | walled_[0][0]};
        for_each_frame_in_use([&](int frame) {
            may_press[0] |= due_[frame][1][0];
            may_press[1] |= due_[frame][0][0];
        });
        const Poses fitting = room.fitting(y);
        shift_held_keys(fitting);

        const Poses turnable = room.turn(~Poses{0}, y);
        const auto with_turns = [=](Poses poses) { return poses | (turned_either_way(poses) & turnable); };
        for_each_set([&](ByRest& set) { set = {with_turns(set[0] | set[1]), with_turns(set[2]), 0}; });
#pragma GCC unroll 2
        for (int side = 0; side < kSides; ++side) {
            const Poses moved = shifted(may_press[side], direction_of(side)) & fitting;
            if (moved != 0) due_at(full_charge_ - 1)[side].back() = with_turns(moved);
            walled_[side].back() = with_turns(may_press[side] & ~shifted(fitting, -direction_of(side)));
            all_ |= moved;
        }
        all_ = with_turns(all_);
    }

    // A pose locks with the most charge of any hand that is there. So the hands come from the fullest down, and each
    // gives its charge to the poses that have none yet, in a word for each bit of the charge.
    void lock(const Room& room, int y, Poses landing, MoveList& locked) {
        std::array<Poses, std::bit_width(unsigned{kFullCharge})> charge_bits{};
        Poses unknown = landing;
        const auto note = [&](Poses poses, int charge) {
#pragma GCC unroll 5
            for (std::size_t bit = 0; bit < charge_bits.size(); ++bit) {
                charge_bits[bit] |= poses & unknown & -static_cast<Poses>(charge >> bit & 1);
            }
            unknown &= ~poses;
        };
        note(any_of(walled_) | any_of(let_go_when_walled_), full_charge_);
        note(any_of(let_go_when_due_), full_charge_ - 1);
        const unsigned from_now = (frames_in_use_ << kFrames | frames_in_use_) >> now_ & ((1U << kFrames) - 1);
        for (unsigned waits = from_now; waits != 0; waits &= waits - 1) {
            const int wait = std::countr_zero(waits);
            note(any_of(due_[(now_ + wait) % kFrames]), full_charge_ - 1 - wait);
        }
        const Poses never_held = any_of(never_held_);
        room.for_each(landing, y, [&](Placement placement, Poses pose) {
            int charge = 0;
#pragma GCC unroll 5
            for (std::size_t bit = 0; bit < charge_bits.size(); ++bit)
                charge |= int{(charge_bits[bit] & pose) != 0} << bit;
            charge = std::max(charge, first_charge_ * int{(never_held & pose) != 0});
            locked.push_back({placement, static_cast<std::uint8_t>(charge)});
        });
    }

    int full_charge_;
    int repeat_frames_;
    int frames_to_beat_;
    int first_charge_;
    Poses all_;

    ByRest never_held_{};          // with the first charge
    ByRest let_go_when_due_{};     // one short of the full charge
    ByRest let_go_when_walled_{};  // with the full charge
    Held walled_{};                // blocked, which charges in full, and tries again on every frame
    std::array<Held, kFrames> due_{};
    unsigned now_ = 0;  // the coming frame's place in due_
    unsigned frames_in_use_ = 0;
};

}  // namespace longbar
