#pragma once

#include <optional>

#include "core/board.hpp"

namespace longbar {

// Something about one move that can be checked on the boards, without any judge. Reasons are made of these alone.
struct Fact {
    // Each says what holds once the piece has locked and rows have cleared.
    enum class Kind : std::uint8_t {
        NoTetris,      // it does not clear four rows
        Burns,         // `count` rows
        CoversWell,    // `column` was the well, and has more covered cells; `count` rows are burnt
        PlugsWell,     // `column` was the well, and has blocks of this piece
        Hole,          // `column` has more covered cells, and nothing could slide into the highest
        Overhang,      // the same, where something could
        StaysCovered,  // `column` had covered cells, and still has
        Buries,        // the piece lies on top of `column`, which had covered cells
        BarGap,        // `column` is `count` rows below both neighbours, which is 3 or more
        NarrowGap,     // the same, for 2
        NotReady,      // no tetris is ready
        Height,        // the stack is `count` rows high
        Tower,         // the piece raises `column` to `count` rows
        Spike,         // it raises `column`, which alone or with a neighbour is `count` rows above both sides
        LowLeft,       // the first column is `count` rows below the highest of the third to the fifth
        Step,          // of `count` rows, between `column` and the one to its left
        FarFromReady,  // `count` cells are missing from the four rows above the floor of `column`
        NoSpot,        // for `piece` to drop without covering a cell or going into the well
        LeavesGap,     // it stays out of `count` columns from `column`, which are below both sides

        // Whatever the next `piece` does, of the moves that the player can count on:
        NextHasNoRoom,
        NextHasNoTetris,
        NextHasNoSpot,  // as NoSpot
        NextIsNotReady,
        NextCannotDig,  // no move leaves fewer covered cells
        TakesSpot,      // it lay cleanly in `spot` before this piece, and cannot lie so in those columns now

        Scores,       // a tetris
        Ready,        // a tetris is
        Uncovers,     // `column` has fewer covered cells, and `count` are left
        StaysLow,     // the stack is `count` rows high
        Raises,       // the first column
        Fills,        // it goes into such a gap, and covers nothing there
        Skims,        // `count` rows
        StaysFlat,    // the steps between neighbours, but for the well's, add up to `count`
        ReopensSoon,  // `count` more cells clear all that covers `column`

        // The next `piece` has a move that:
        MakesSpot,  // lies cleanly in `spot`, which was no such place before this piece
        NextScores,
        CountsOnNext,  // scores, but at a row a frame
        NextGetsReady,
        NextDigs,     // leaves fewer covered cells
        NextReopens,  // leaves no more covered cells in `column` than there were before both
    };

    Kind kind{};
    int column = 0;
    int count = 0;
    Piece piece{};
    Board cells;                     // that it speaks of, as they lie before rows clear
    std::optional<Placement> after;  // it holds only once the judge has put the next piece here
    std::optional<Placement> spot;

    bool operator==(const Fact&) const = default;
};

// Why one move is worse than another.
struct Contrast {
    std::optional<Fact> fault;     // of the played move; the better one is free of it
    std::optional<Fact> drawback;  // of the better move, where it looks bad
    std::optional<Fact> merit;     // of the better move

    bool operator==(const Contrast&) const = default;
};

}  // namespace longbar
