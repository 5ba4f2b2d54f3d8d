#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/situation.hpp"
#include "vision/layout.hpp"

namespace longbar {

// What one picture shows of one field.
struct StillField {
    FieldLayout layout;
    std::optional<Board> board;  // with the falling piece; none under the game-over curtain
    std::optional<Piece> next;
    std::optional<int> level;
    std::optional<int> lines;
    std::optional<int> score;
};

StillField read_still_field(const Frame& frame, const FieldLayout& layout);

// The fields of `given`, or else those that can be found, from the left.
std::vector<StillField> read_still(const Frame& frame, std::span<const FieldLayout> given = {});

struct StackAndPiece {
    Board stack;
    std::optional<Placement> falling;
};

// Takes the highest four cells that form a piece and touch nothing else for the falling piece.
StackAndPiece take_falling_piece(const Board& lit);

}  // namespace longbar
