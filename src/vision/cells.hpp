#pragma once

#include "core/board.hpp"
#include "vision/grid.hpp"

// What the cells of a field hold.
namespace longbar {

struct LitCells {
    Board lit;    // clearly brighter than the field's own black
    Board faint;  // nearly so
};

LitCells lit_cells(const Frame& frame, Rect field);

// A closer look, to tell whether a rectangle is a field at all.
struct Inspection {
    Board lit;
    Board blocks;        // lit evenly, as a block is
    Board junk;          // neither blocks nor empty: lettering, or a grid out of place
    float lattice = 0;   // how much darker the lines between blocks are than the blocks, from 0 to 1
    float outlined = 0;  // the share of the blocks that have such a line on every side, and none inside
    float black = 0;
    bool curtain = false;

    bool is_field() const;

    // Compares two guesses at one field.
    float quality() const;
};

Inspection inspect_field(const Frame& frame, Rect field);

}  // namespace longbar
