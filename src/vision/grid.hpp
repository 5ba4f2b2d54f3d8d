#pragma once

#include "core/board.hpp"
#include "vision/frame.hpp"

// Where the cells of a field lie in a frame.
namespace longbar {

// Part of a cell, in eighths of it. A block covers 0 to 7 each way, and the last eighth is a black line.
Rect part_of_cell(Rect field, int row, int column, Rect eighths = {0, 0, 8, 8});

// From a picture of half the height, made wide, to one squeezed sideways; with cells of at least three pixels.
constexpr bool is_shaped_like_field(Rect box) {
    return box.width >= 3 * kColumns && box.height >= 3 * kRows && box.height > 0.58F * box.width &&
           box.height < 4 * box.width;
}

// Sorts fields from the left, and those that stand one above the other from the top.
constexpr float reading_order(Rect field) { return field.x + field.y / 20; }

// Lays the grid on the blocks inside a box. Where there are few, it stays close to the walls.
Rect fit_grid(const Frame& frame, Rect box);

}  // namespace longbar
