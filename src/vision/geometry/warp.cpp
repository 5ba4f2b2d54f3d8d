#include "vision/geometry/warp.hpp"

#include <algorithm>
#include <cmath>

namespace longbar {

float length_of(Point step) { return std::sqrt(step.x * step.x + step.y * step.y); }

Rect bounds_of(const Quad& quad) {
    const auto [left, right] = std::ranges::minmax(quad, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(quad, {}, &Point::y);
    return {left.x, top.y, right.x - left.x, bottom.y - top.y};
}

Warp Warp::between(Rect from, const Quad& to) {
    const Point skew = to[0] - to[1] + to[2] - to[3];
    const Point a = to[1] - to[2];
    const Point b = to[3] - to[2];
    const double area = a.x * b.y - a.y * b.x;
    const double g = area == 0 ? 0 : (skew.x * b.y - skew.y * b.x) / area;
    const double h = area == 0 ? 0 : (a.x * skew.y - a.y * skew.x) / area;
    const Warp from_square{{to[1].x - to[0].x + g * to[1].x, to[3].x - to[0].x + h * to[3].x, to[0].x,
                            to[1].y - to[0].y + g * to[1].y, to[3].y - to[0].y + h * to[3].y, to[0].y, g, h, 1}};
    return from_square.after(
        {{1.0 / from.width, 0, -from.x / from.width, 0, 1.0 / from.height, -from.y / from.height, 0, 0, 1}});
}

Quad Warp::operator()(Rect rect) const {
    Quad quad = corners_of(rect);
    for (Point& corner : quad) corner = (*this)(corner);
    return quad;
}

Warp Warp::after(const Warp& inner) const {
    Warp both;
    for (int i = 0; i < 9; ++i) {
        const int row = i / 3 * 3;
        both.m[i] = m[row] * inner.m[i % 3] + m[row + 1] * inner.m[3 + i % 3] + m[row + 2] * inner.m[6 + i % 3];
    }
    return both;
}

Warp Warp::inverse() const {
    const auto at = [this](int row, int column) { return m[row % 3 * 3 + column % 3]; };
    Warp back;
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) {
            back.m[column * 3 + row] =
                at(row + 1, column + 1) * at(row + 2, column + 2) - at(row + 1, column + 2) * at(row + 2, column + 1);
        }
    }
    const double determinant = m[0] * back.m[0] + m[1] * back.m[3] + m[2] * back.m[6];
    for (double& entry : back.m) entry /= determinant;
    return back;
}

bool Warp::mirrors() const { return m[0] * m[4] < m[1] * m[3]; }

float farthest_move(const Warp& warp, Rect rect) {
    float farthest = 0;
    for (const Point corner : corners_of(rect)) farthest = std::max(farthest, length_of(warp(corner) - corner));
    return farthest;
}

// The terms are shift and stretch across, the same down, two shears and two keystones, all about the middle.
void WarpFit::add(Point point, Point direction, float move, float weight) {
    const double u = 2 * (point.x - around_.x) / around_.width - 1;
    const double v = 2 * (point.y - around_.y) / around_.height - 1;
    const double across = direction.x * around_.width / 2;
    const double down = direction.y * around_.height / 2;
    const double outward = across * u + down * v;
    const std::array<double, kTerms + 1> terms{across,   across * u,   down,         down * v, across * v,
                                               down * u, -outward * u, -outward * v, move};
    for (int i = 0; i < kTerms; ++i) {
        for (int j = i; j <= kTerms; ++j) equations_[i][j] += weight * terms[i] * terms[j];
    }
}

Warp WarpFit::solve(bool upright) const {
    const int count = upright ? 4 : kTerms;
    auto rows = equations_;
    for (int i = 0; i < count; ++i) {
        if (!(rows[i][i] > 0)) return {};
        for (int j = i + 1; j < count; ++j) {
            for (int k = j; k <= kTerms; ++k) rows[j][k] -= rows[i][j] / rows[i][i] * rows[i][k];
        }
    }
    std::array<double, kTerms> t{};
    for (int i = count - 1; i >= 0; --i) {
        t[i] = rows[i][kTerms];
        for (int j = i + 1; j < count; ++j) t[i] -= rows[i][j] * t[j];
        t[i] /= rows[i][i];
    }
    const Warp from_middle = Warp::between({-1, -1, 2, 2}, corners_of(around_));
    return from_middle.after({{1 + t[1], t[4], t[0], t[5], 1 + t[3], t[2], t[6], t[7], 1}})
        .after(from_middle.inverse());
}

}  // namespace longbar
