#pragma once

#include <string_view>

#include "draw/picture.hpp"

namespace longbar {

// Strokes on a grid from 0 to 8 each way, y downward. A point is two digits, x then y; a space lifts the pen.
using Strokes = std::string_view;

// Longbar's own digits, capitals and a few marks. Small letters come as capitals, and anything else is blank.
Strokes strokes_of(char letter);

// From a point to the nearest stroke, when the grid is stretched over `box`.
float distance_to(Strokes strokes, Rect box, float x, float y);

// Each letter takes a square of `size` pixels. (x, y) is the top left of the first.
void draw_text(Picture& picture, std::string_view text, float x, float y, float size, Rgb colour);

}  // namespace longbar
