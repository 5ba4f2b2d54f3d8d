#pragma once

#include <vector>

#include "core/move.hpp"
#include "core/situation.hpp"
#include "nes/falling.hpp"
#include "nes/poses.hpp"

namespace longbar {

// What the buttons can do with one piece on one board, under NES gravity and the input limits.
class Reach {
public:
    explicit Reach(const Situation& situation);

    // Every placement, tucks and spins included, each with the most charge that a way there leaves.
    // They come in the order of their pivots' rows from the top, then of turns from the spawn, then from the left.
    MoveList moves(const Falling& from) const;

    // Where the piece can be at a later age, and the moves that are over by then.
    struct Snapshot {
        std::vector<Falling> states;
        MoveList locked;
    };
    Snapshot at_age(const Falling& from, int age) const;

    bool leads_to(const Falling& from, Move move) const;
    bool leads_to(const Falling& from, const Falling& later) const;

private:
    template <class Finish>
    void search(Falling clock, int until_age, MoveList& locked, Finish finish) const;

    Room room_;
    Gravity gravity_;
    InputLimits limits_;
    const Timing* timing_;
    Piece piece_;
    int adjust_frame_;
    TapRhythm rhythm_;
};

// From when a plain move may be adjusted. Without the preview there is nothing to adjust to.
inline int adjust_frame(const Rules& rules) { return rules.preview ? rules.limits.reaction_frames : 0; }

// The moves that the situation's rule set allows from the spawn. None means that the game is lost.
MoveList legal_moves(const Situation& situation);

}  // namespace longbar
