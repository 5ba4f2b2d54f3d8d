#pragma once

#include <optional>
#include <vector>

#include "tracking/field_reading.hpp"

namespace longbar {

// How well one frame agrees with a supposed stack.
struct StackFit {
    int errors = 0;        // cells that neither the stack nor one moving piece accounts for
    int moving_cells = 0;  // lit cells taken for the piece; blended frames smear it over up to eight
    Board moving;
    std::optional<Placement> piece;  // where those are exactly a piece
    bool at_top = false;             // they are part of a piece that sticks out of the top or overlaps the stack
    bool airborne = false;           // nothing is under them
    bool wiping = false;             // the frame shows the rows of the last placement being cleared
};

StackFit fit_to(const FieldReading& reading, const Board& stack);

// From 0 to 1, how surely the picture is of that stack. A small one proves little.
double resemblance(const FieldReading& reading, const Board& stack);

// For the frames from a lock that fills rows until the next spawn. `filled` is the old stack with the piece.
StackFit fit_to_wipe(const FieldReading& reading, const Board& filled, const Board& stack);

// The place of a piece that rests partly above the top, from the cells of it that show.
std::optional<Placement> resting_above_top(const Board& stack, Piece piece, const Board& showing);

// Every place where a piece could lock on the stack, tucks and spins included.
std::vector<Placement> resting_places(const Board& stack);

}  // namespace longbar
