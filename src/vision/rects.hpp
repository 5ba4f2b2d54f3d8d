#pragma once

#include <algorithm>
#include <array>

#include "draw/picture.hpp"

namespace longbar {

constexpr float area_of(Rect rect) { return rect.width * rect.height; }
constexpr float middle_x(Rect rect) { return rect.x + rect.width / 2; }
constexpr float middle_y(Rect rect) { return rect.y + rect.height / 2; }

constexpr float shared_area(Rect a, Rect b) {
    return std::max(std::min(a.right(), b.right()) - std::max(a.x, b.x), 0.0F) *
           std::max(std::min(a.bottom(), b.bottom()) - std::max(a.y, b.y), 0.0F);
}

// 1 for equal rectangles, 0 for those apart.
constexpr float likeness(Rect a, Rect b) { return shared_area(a, b) / std::max(area_of(a), area_of(b)); }

constexpr bool overlap(Rect a, Rect b) { return shared_area(a, b) > 0.3F * std::min(area_of(a), area_of(b)); }

constexpr Rect joined(Rect a, Rect b) {
    const float x = std::min(a.x, b.x);
    const float y = std::min(a.y, b.y);
    return {x, y, std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y};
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

struct Fit {
    Rect rect;
    float score = 0;
};

// Moves the rectangle and its sides while that raises the score, by `step` and then by a half and a quarter of it.
template <class Score>
Fit climbed(Rect start, float step_x, float step_y, Score score) {
    constexpr std::array<Rect, 6> kMoves{
        {{1, 0, 0, 0}, {0, 1, 0, 0}, {1, 0, -1, 0}, {0, 0, 1, 0}, {0, 1, 0, -1}, {0, 0, 0, 1}}};
    constexpr int kMaxSteps = 3;
    Fit best{start, score(start)};
    for (const float size : {1.0F, 0.5F, 0.25F}) {
        for (const Rect move : kMoves) {
            float sign = size;
            for (int steps = 0; steps < kMaxSteps; ++steps) {
                const Rect at = best.rect;
                const Rect rect{at.x + sign * move.x * step_x, at.y + sign * move.y * step_y,
                                at.width + sign * move.width * step_x, at.height + sign * move.height * step_y};
                if (const float value = score(rect); value > best.score) {
                    best = {rect, value};
                } else if (steps == 0) {
                    sign = -sign;
                } else {
                    break;
                }
            }
        }
    }
    return best;
}

// The best of the rectangle's shifts by up to `reach` steps each way.
template <class Score>
Rect best_shift(Rect start, float step_x, float step_y, int reach, Score score) {
    Fit best{start, score(start)};
    for (int down = -reach; down <= reach; ++down) {
        for (int across = -reach; across <= reach; ++across) {
            const Rect rect{start.x + across * step_x, start.y + down * step_y, start.width, start.height};
            if (const float value = score(rect); value > best.score) best = {rect, value};
        }
    }
    return best.rect;
}

}  // namespace longbar
