#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "nes/falling.hpp"
#include "nes/poses.hpp"

namespace longbar {

// The buttons of one frame. Each part is -1, 0 or 1; a turn of 1 is clockwise.
struct Tap {
    std::int8_t shift = 0;
    std::int8_t turn = 0;

    bool operator==(const Tap&) const = default;
};

// The moves that BetaTetris allows too: a run of taps from the spawn, a second from the reaction frame, and one later
// tap for a tuck or a spin. A run is unbroken, shifts one way, and has its shifts and its turns on its first taps.
class PlainMoves {
public:
    PlainMoves(const TapRhythm& rhythm, Piece piece, int adjust_frame)
        : rhythm_(rhythm), turns_twice_(orientation_count(piece) == 4), adjust_frame_(adjust_frame) {}

    // The hand after a frame with this tap, or with none; nothing if that is no part of a plain move.
    std::optional<Hand> after(Hand hand, Tap tap, int age) const {
        using enum PlainRun::Part;
        PlainRun& run = hand.plain;
        const bool tapped = tap != Tap{};
        const bool may_tap = rhythm_.may_tap(hand.run_frame);
        if (run.part == EarlyTuck && age >= adjust_frame_) return std::nullopt;
        if (tapped && (!may_tap || run.part == EarlyTuck || run.part == Done)) return std::nullopt;
        hand.run_frame = rhythm_.next_run_frame(hand.run_frame, tapped);
        if (!may_tap || run.part == EarlyTuck || run.part == Done) return hand;

        const bool early = age < adjust_frame_;
        const bool begins = early ? run.part == Start : run.part != SecondRun && run.part != AfterSecond;
        if (!tapped) {
            run = {early ? AfterFirst : AfterSecond};
        } else if (begins || goes_on(run, tap)) {
            run = {early ? FirstRun : SecondRun, tap.shift, begins && turns_twice_ && tap.turn == 1};
        } else {
            hand = {.plain = {early ? EarlyTuck : Done}};
        }
        return hand;
    }

private:
    static bool goes_on(PlainRun run, Tap tap) {
        return (run.part == PlainRun::Part::FirstRun || run.part == PlainRun::Part::SecondRun) &&
               (tap.shift == 0 || tap.shift == run.shift) && (tap.turn == 0 || (tap.turn == 1 && run.may_turn));
    }

    TapRhythm rhythm_;
    bool turns_twice_;
    int adjust_frame_;
};

// As the frontiers of frontier.hpp.
class PlainFrontier {
public:
    PlainFrontier(const Falling& from, const PlainMoves& moves) : moves_(moves) { add(from.hand, poses_of(from.at)); }

    bool press(const Room& room, int y, int age) {
        const std::span<const Entry> before(entries_[side_].data(), size_);
        side_ ^= 1;
        size_ = 0;
        for (const auto& [hand, poses] : before) {
            for (std::int8_t shift = -1; shift <= 1; ++shift) {
                const Poses moved = shift == 0 ? poses : shifted(poses, shift) & room.fitting(y);
                for (std::int8_t turn = -1; turn <= 1; ++turn) {
                    const Poses tapped = turn == 0 ? moved : room.turn(moved, y, turn);
                    if (tapped == 0) continue;
                    if (const auto after = moves_.after(hand, {shift, turn}, age)) add(*after, tapped);
                }
            }
        }
        return true;
    }

    template <class Visit>
    void for_each(Visit visit) {
        for (Entry& entry : std::span(entries_[side_].data(), size_)) visit(entry.hand, entry.poses);
    }

private:
    // A run has six states. Second runs begin on at most two frames, and every other part is alone on its frame.
    static constexpr int kMostHands = 48;

    struct Entry {
        Hand hand;
        Poses poses;
    };

    void add(Hand hand, Poses poses) {
        const auto entries = std::span(entries_[side_].data(), size_);
        const auto same = std::ranges::find(entries, hand, &Entry::hand);
        if (same != entries.end()) {
            same->poses |= poses;
        } else {
            assert(size_ < kMostHands);
            entries_[side_][size_++] = {hand, poses};
        }
    }

    PlainMoves moves_;
    std::array<std::array<Entry, kMostHands>, 2> entries_;  // this frame's and the last one's
    int side_ = 0;
    std::size_t size_ = 0;
};

}  // namespace longbar
