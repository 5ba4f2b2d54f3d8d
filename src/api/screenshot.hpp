#pragma once

#include "vision/still.hpp"

namespace longbar::api {

// The position that one field of a picture shows.
struct SeenPosition {
    Board stack;
    std::optional<Piece> piece;
    std::optional<Piece> next;
    std::optional<int> level;
    std::optional<int> lines;
    int cleared = 0;  // rows that were being cleared; the rest is then the position that follows
};

// The field must have a board.
SeenPosition position_in(const StillField& field);

}  // namespace longbar::api
