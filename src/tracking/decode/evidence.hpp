#pragma once

#include <optional>

#include "tracking/field_reading.hpp"

namespace longbar {

// How well one frame agrees with a supposed stack.
struct FrameFit {
    float errors = 0;                // the weight of the cells that neither the stack nor one moving piece accounts for
    float strays = 0;                // the part of that which hangs in the air, and so is no fault of the stack
    Board moving;                    // the lit cells taken for the piece; blended frames smear it over up to eight
    std::optional<Placement> piece;  // where the surest of those are exactly a piece
    bool at_top = false;             // they are part of a piece that sticks out of the top or overlaps the stack
    bool airborne = false;           // nothing is under them
    bool ghost = false;              // the cells where they would land are lit too
    bool wiping = false;             // the frame shows the rows of the last placement being cleared
};

// One frame, with how much each of its cells counts.
struct Evidence : FieldReading {
    // Takes the reading's word: every cell but a covered one is sure.
    explicit Evidence(const FieldReading& reading);

    // The sum of the cells' weights.
    float weight_of(const Board& cells) const;

    // Those of the cells of which this frame alone gives no proof.
    Board doubtful(const Board& cells) const;

    // `mask` is supposed to be covered too.
    FrameFit fit(const Board& stack, const Board& mask = {}) const;

    // For the frames from a lock that fills rows until the next spawn. `filled` is the old stack with the piece.
    FrameFit fit_wipe(const Board& filled, const Board& stack, const Board& mask) const;

    Board hidden;                       // covered, or as likely a block as not
    std::array<float, kCells> weights;  // from 0 to 1: how surely a cell is as `lit` has it
};

// From 0 to 1, how surely the picture is of that stack. A small one proves little.
double resemblance(const Evidence& seen, const Board& stack);

}  // namespace longbar
