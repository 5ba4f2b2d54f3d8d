#pragma once

#include <optional>
#include <string>

#include "core/board.hpp"
#include "review/explain/habit.hpp"

namespace longbar {

// A board after one piece or two, and what they cleared.
struct Landing {
    Board board;
    int burnt = 0;
    bool tetris = false;

    Landing then(Placement placement) const;
};

// One thing that is true of the played move and not of the better one, as two ends of a sentence about the piece.
struct Contrast {
    Habit habit = Habit::RoughSurface;
    std::string played;  // "leaves a hole in column 4"
    std::string better;  // "covers nothing"
};

struct Comparison {
    Board before;
    Landing played;
    Landing better;
    int hard_rows = kRows;  // from this height, the stack is in the way to the sides
};

// In clears, holes, the well or gaps.
std::optional<Contrast> plain_contrast(const Comparison& boards);

// In the height or the surface.
std::optional<Contrast> fine_contrast(const Comparison& boards);

// In where the pieces go, which always differs.
Contrast ground_contrast(const Comparison& boards, Placement played, Placement better);

// "a single".
std::string_view name_of_burn(int lines);

// "column 4" or "columns 4-6", counted from 1 as players do.
std::string columns_of(Placement placement);

// "flat in columns 3-5", "tucked into columns 1-2". Beside another placement, it says only what tells the two apart.
std::string place_of(const Board& board, Placement placement, std::optional<Placement> beside = {});

}  // namespace longbar
