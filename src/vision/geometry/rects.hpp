#pragma once

#include <algorithm>

#include "core/board.hpp"
#include "draw/picture.hpp"

namespace longbar {

constexpr float area_of(Rect rect) { return rect.width * rect.height; }
constexpr float middle_x(Rect rect) { return rect.x + rect.width / 2; }
constexpr float middle_y(Rect rect) { return rect.y + rect.height / 2; }

// Each is negative where there is a gap between the two.
constexpr float shared_width(Rect a, Rect b) { return std::min(a.right(), b.right()) - std::max(a.x, b.x); }
constexpr float shared_height(Rect a, Rect b) { return std::min(a.bottom(), b.bottom()) - std::max(a.y, b.y); }

constexpr float shared_area(Rect a, Rect b) {
    return std::max(shared_width(a, b), 0.0F) * std::max(shared_height(a, b), 0.0F);
}

// 1 for equal rectangles, 0 for those apart.
constexpr float likeness(Rect a, Rect b) { return shared_area(a, b) / std::max(area_of(a), area_of(b)); }

constexpr bool overlap(Rect a, Rect b) { return shared_area(a, b) > 0.3F * std::min(area_of(a), area_of(b)); }

constexpr Rect joined(Rect a, Rect b) {
    const float x = std::min(a.x, b.x);
    const float y = std::min(a.y, b.y);
    return {x, y, std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y};
}

constexpr Rect common_part(Rect a, Rect b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(shared_width(a, b), 0.0F),
            std::max(shared_height(a, b), 0.0F)};
}

constexpr Rect centred(Rect around, float width, float height) {
    return {middle_x(around) - width / 2, middle_y(around) - height / 2, width, height};
}

// `part` of a grid that has `columns` by `rows` units and is stretched over `whole`.
constexpr Rect part_of(Rect whole, float columns, float rows, Rect part) {
    const float across = whole.width / columns;
    const float down = whole.height / rows;
    return {whole.x + part.x * across, whole.y + part.y * down, part.width * across, part.height * down};
}

// Where `rect` goes when `from` is moved and stretched to `to`.
constexpr Rect carried(Rect rect, Rect from, Rect to) {
    return part_of(to, from.width, from.height, {rect.x - from.x, rect.y - from.y, rect.width, rect.height});
}

// Part of a field, in cells.
constexpr Rect cells_at(Rect field, Rect cells) { return part_of(field, kColumns, kRows, cells); }

// Cells are counted row by row from the top.
constexpr Rect tile_at(Rect field, int cell) {
    const int row = cell / kColumns;
    return cells_at(field, {static_cast<float>(cell % kColumns), static_cast<float>(row), 1, 1});
}

// From a picture of half the height, made wide, to one squeezed sideways; with cells of at least three pixels.
constexpr bool is_shaped_like_field(float width, float height) {
    return width >= 3 * kColumns && height >= 3 * kRows && height > 0.58F * width && height < 4 * width;
}

}  // namespace longbar
