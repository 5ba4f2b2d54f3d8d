#pragma once

#include <optional>
#include <vector>

#include "core/board.hpp"

namespace longbar {

// A board after one piece or two, and what they cleared.
struct Landing {
    Board board;
    int burnt = 0;
    bool tetris = false;
    Column cleared = 0;  // by the last piece

    Landing then(Placement placement) const;

    // Some cells of a column, where they lay before the last piece's rows cleared.
    Board marked(int column, Column cells) const;
};

// A move, and what the next piece can do after it.
struct Prospect {
    Placement placement;
    Landing landing;
    std::vector<Placement> next_moves;
    std::optional<Placement> follow_up;  // the judge's choice among them

    // After the follow-up, where there is one.
    Landing later() const { return follow_up ? landing.then(*follow_up) : landing; }
};

}  // namespace longbar
