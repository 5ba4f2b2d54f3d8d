#pragma once

#include <optional>
#include <vector>

#include "core/piece.hpp"
#include "vision/frame.hpp"

// A next box is four of its own cells wide and high, with the piece in the middle as it will spawn.
namespace longbar {

std::optional<Piece> read_next(const Frame& frame, Rect box);

// Moves a box onto its piece from up to half a cell away. Returns nothing if there is none.
std::optional<Rect> fit_next_box(const Frame& frame, Rect guess);

// Every lone piece whose cells are about the size of this field's.
std::vector<Rect> find_next_boxes(const Frame& frame, Rect field);

}  // namespace longbar
