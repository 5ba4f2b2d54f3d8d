#include "nes/reach.hpp"

#include <limits>

#include "core/drops.hpp"
#include "nes/das_only_frontier.hpp"
#include "nes/das_timeline.hpp"
#include "nes/frontier.hpp"
#include "nes/plain_moves.hpp"

namespace longbar {

namespace {

// Lets every pose fall a row or lock; says whether any is still falling.
template <class Frontier>
bool fall_one_row(Frontier& frontier, const Room& room, int y, MoveList& locked) {
    const Poses below = room.fitting(y + 1);
    Poses all = 0;
    frontier.for_each([&](Hand, Poses poses) { all |= poses; });
    // A piece that locks where it does not fit has topped out, which is no move.
    room.for_each(all & room.fitting(y) & ~below, y, [&](Placement placement, Poses bit) {
        Move move{placement};
        frontier.for_each([&](Hand hand, Poses poses) {
            if (hand.charge > move.das_charge && (poses & bit) != 0) move.das_charge = hand.charge;
        });
        locked.push_back(move);
    });
    frontier.for_each([&](Hand, Poses& poses) { poses &= below; });
    return (all & below) != 0;
}

bool fall_one_row(DasTimeline& timeline, const Room& room, int y, MoveList& locked) {
    return timeline.fall(room, y, locked);
}

// Runs frames until `clock` is of the given age or every pose has locked. Of `clock`, the row and the counters matter.
template <class Frontier>
void advance(Frontier& frontier, const Room& room, Gravity gravity, Falling& clock, int until_age, MoveList& locked) {
    while (clock.age < until_age) {
        int frames = 1;
        if (!frontier.press(room, clock.at.y, clock.age)) {
            const int frames_to_fall = std::max(gravity.frames - clock.fall, clock.hang_frames / gravity.rows);
            frames = std::clamp(frames_to_fall, 1, until_age - clock.age);
        }
        clock.age += frames;
        clock.fall += frames;
        clock.hang_frames = std::max(clock.hang_frames - (frames - 1) * gravity.rows, 0);
        for (int row = 0; row < gravity.rows; ++row) {
            if (clock.hang_frames > 0) {
                --clock.hang_frames;
            } else if (clock.fall >= gravity.frames || row > 0) {
                clock.fall = 0;
                if (!fall_one_row(frontier, room, clock.at.y++, locked)) return;
            }
        }
    }
}

}  // namespace

Reach::Reach(const Situation& situation)
    : room_(situation.board, situation.piece),
      gravity_(situation.gravity()),
      limits_(situation.rules.limits),
      timing_(&situation.rules.timing()),
      piece_(situation.piece),
      adjust_frame_(adjust_frame(situation.rules)),
      rhythm_(situation.rules.limits.tap_hz, *timing_) {}

template <class Finish>
void Reach::search(Falling clock, int until_age, MoveList& locked, Finish finish) const {
    const auto run = [&](auto&& frontier) {
        advance(frontier, room_, gravity_, clock, until_age, locked);
        if constexpr (requires { frontier.rank(); }) frontier.rank();
        frontier.for_each([&](Hand hand, Poses poses) { finish(clock, hand, poses); });
    };
    if (limits_.das_only) {
        run(DasOnlyFrontier(clock, *timing_));
    } else if (limits_.das) {
        run(DasFrontier(clock, *timing_, limits_.quick_tap));
    } else if (limits_.plain_moves) {
        run(PlainFrontier(clock, PlainMoves(rhythm_, piece_, adjust_frame_)));
    } else {
        run(TapFrontier(clock, rhythm_));
    }
}

MoveList Reach::moves(const Falling& from) const {
    constexpr int kUntilLocked = std::numeric_limits<int>::max();
    MoveList locked;
    if (limits_.das && !limits_.das_only && !limits_.quick_tap) {
        DasTimeline timeline(from, *timing_);
        Falling clock = from;
        advance(timeline, room_, gravity_, clock, kUntilLocked, locked);
    } else {
        search(from, kUntilLocked, locked, [](const Falling&, Hand, Poses) {});
    }
    return locked;
}

Reach::Snapshot Reach::at_age(const Falling& from, int age) const {
    Snapshot snapshot;
    std::array<Poses, 3> listed_by_key{};
    search(from, age, snapshot.locked, [&](Falling state, Hand hand, Poses poses) {
        Poses& listed = listed_by_key[hand.held + 1];
        state.hand = hand;
        state.may_prehold = false;
        room_.for_each(poses & ~listed, state.at.y, [&](Placement placement, Poses) {
            state.at = placement;
            snapshot.states.push_back(state);
        });
        // A tapping hand gains nothing by being free later. Under the DAS-only rule there are too many hands to try.
        if (limits_.das ? limits_.das_only : !limits_.plain_moves) listed |= poses;
    });
    return snapshot;
}

bool Reach::leads_to(const Falling& from, Move move) const {
    return std::ranges::any_of(moves(from), [&](Move reached) {
        return reached.placement == move.placement && reached.das_charge >= move.das_charge;
    });
}

bool Reach::leads_to(const Falling& from, const Falling& later) const {
    bool found = false;
    MoveList locked;
    search(from, later.age, locked, [&](const Falling& clock, Hand hand, Poses poses) {
        found = found || (clock.at.y == later.at.y && hand == later.hand && (poses & poses_of(later.at)) != 0);
    });
    return found;
}

MoveList legal_moves(const Situation& situation) {
    if (situation.rules.set == RuleSet::Nes) return Reach(situation).moves(spawned(situation));
    return straight_drops(situation.board, situation.piece, situation.rules.height);
}

}  // namespace longbar
