#pragma once

#include <array>

#include "draw/picture.hpp"

namespace longbar {

struct Point {
    float x = 0;
    float y = 0;

    constexpr Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    constexpr Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    constexpr Point operator*(float factor) const { return {x * factor, y * factor}; }
    bool operator==(const Point&) const = default;
};

float length_of(Point step);

// Top left, top right, bottom right, bottom left.
using Quad = std::array<Point, 4>;

constexpr Quad corners_of(Rect rect) {
    return {{{rect.x, rect.y}, {rect.right(), rect.y}, {rect.right(), rect.bottom()}, {rect.x, rect.bottom()}}};
}

Rect bounds_of(const Quad& quad);

// How a camera sees a plane: a homography.
struct Warp {
    static Warp between(Rect from, const Quad& to);
    static Warp mirror(float width) { return {{-1, 0, width, 0, 1, 0, 0, 0, 1}}; }

    Point operator()(Point point) const {
        const double depth = 1 / (m[6] * point.x + m[7] * point.y + m[8]);
        return {static_cast<float>((m[0] * point.x + m[1] * point.y + m[2]) * depth),
                static_cast<float>((m[3] * point.x + m[4] * point.y + m[5]) * depth)};
    }
    Quad operator()(Rect rect) const;

    // This one applied to what `inner` gives.
    Warp after(const Warp& inner) const;
    Warp inverse() const;
    bool mirrors() const;

    bool operator==(const Warp&) const = default;

    std::array<double, 9> m{1, 0, 0, 0, 1, 0, 0, 0, 1};
};

// Of a corner of the rectangle.
float farthest_move(const Warp& warp, Rect rect);

// The slight warp of a rectangle that best explains how far some points in it were seen to be off, by least squares.
class WarpFit {
public:
    explicit WarpFit(Rect around) : around_(around) {}

    // At `point`, the move has this dot product with `direction`.
    void add(Point point, Point direction, float move, float weight);

    // An upright fit only shifts and stretches. Something must hold each corner, or the result is no warp at all.
    Warp solve(bool upright = false) const;

private:
    static constexpr int kTerms = 8;

    Rect around_;
    std::array<std::array<double, kTerms + 1>, kTerms> equations_{};
};

}  // namespace longbar
