#pragma once

#include <optional>

#include "core/board.hpp"

// What a player sees in a stack.
namespace longbar {

// Empty cells with a block somewhere above them.
int covered_cells(const Board& board);
int covered_cells(const Board& board, int column);

// Whether a piece could slide into the column's highest covered cell, which makes it an overhang and not a hole.
bool has_overhang(const Board& board, int column);

// The blocks above the column's highest covered cell.
int blocks_over_hole(const Board& board, int column);

// Of a column, or of a wall beside the board.
int wall_height(const Board& board, int column);

// How far a column lies below the lower of its neighbours.
int depth_of(const Board& board, int column);

// The column that is kept open for tetrises, if one stands out.
std::optional<int> well_of(const Board& board);

bool is_tetris_ready(const Board& board);

// The empty cells beside the well in the four rows above its floor.
int cells_to_ready(const Board& board, int well);

// The sum of the steps between neighbours, but for those of the well.
int bumpiness(const Board& board, std::optional<int> well);

// Whether the piece covers nothing, and leaves nothing in the well.
bool is_clean(const Board& board, Placement placement, std::optional<int> well);

bool has_clean_drop(const Board& board, Piece piece, std::optional<int> well);

}  // namespace longbar
