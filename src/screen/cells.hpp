#pragma once

#include "core/board.hpp"
#include "screen/frame.hpp"

namespace longbar {

// Part of a cell, in eighths of it. A block covers 0 to 7 each way, and the last eighth is a black line.
Rect part_of_cell(Rect field, int row, int column, Rect eighths = {0, 0, 8, 8});

// From a picture of half the height, made wide, to one squeezed sideways; with cells of at least three pixels.
constexpr bool is_shaped_like_field(Rect box) {
    return box.width >= 3 * kColumns && box.height >= 3 * kRows && box.height > 0.58F * box.width &&
           box.height < 4 * box.width;
}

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

// Lays the grid on the blocks inside a box. Where there are few, it stays close to the walls.
Rect fit_grid(const Frame& frame, Rect box);

}  // namespace longbar
