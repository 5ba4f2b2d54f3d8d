#include "vision/screen.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>

namespace longbar {

namespace {

constexpr float kGreyChroma = 128;
constexpr float kLongestSingleTap = 3.5F;  // pixels between samples; farther apart, each is a mean of two each way
constexpr std::size_t kMaxColourSamples = 256;

// Over a small area a warp is as good as linear.
struct Lattice {
    Point first;
    Point across;
    Point down;
};

Lattice lattice_of(const Quad& quad, int columns, int rows, Point scale) {
    const auto scaled = [scale](Point point) { return Point{point.x * scale.x, point.y * scale.y}; };
    const Point across = scaled(quad[1] - quad[0] + quad[2] - quad[3]) * (0.5F / columns);
    const Point down = scaled(quad[3] - quad[0] + quad[2] - quad[1]) * (0.5F / rows);
    const Point middle = scaled(quad[0] + quad[1] + quad[2] + quad[3]) * 0.25F - Point{0.5F, 0.5F};
    return {middle - across * ((columns - 1) / 2.0F) - down * ((rows - 1) / 2.0F), across, down};
}

// Positions are in 65,536ths of a pixel.
template <bool kClamped>
void add_taps(const Plane& plane, Lattice lattice, int columns, float weight, std::span<float> samples) {
    constexpr float kFarthest = 1e6F;
    const auto fixed = [&](float x) { return static_cast<std::int64_t>((std::abs(x) < kFarthest ? x : 0) * 65536); };
    const std::int64_t step_x = fixed(lattice.across.x);
    const std::int64_t step_y = fixed(lattice.across.y);
    weight /= 65536;
    for (float* out = samples.data(); out < samples.data() + samples.size(); lattice.first = lattice.first + lattice.down) {
        std::int64_t x = fixed(lattice.first.x);
        std::int64_t y = fixed(lattice.first.y);
        for (int column = 0; column < columns; ++column, x += step_x, y += step_y) {
            const auto inside = [](std::int64_t at, int size) {
                return static_cast<int>(kClamped ? std::clamp<std::int64_t>(at, 0, size - 1) : at);
            };
            const std::uint8_t* upper = plane.row(inside(y >> 16, plane.height));
            const std::uint8_t* lower = plane.row(inside((y >> 16) + 1, plane.height));
            const int left = inside(x >> 16, plane.width);
            const int right = inside((x >> 16) + 1, plane.width);
            const int across = static_cast<int>(x >> 8) & 255;
            const int down = static_cast<int>(y >> 8) & 255;
            const int top = upper[left] * 256 + (upper[right] - upper[left]) * across;
            const int bottom = lower[left] * 256 + (lower[right] - lower[left]) * across;
            *out++ += weight * static_cast<float>(top * 256 + (bottom - top) * down);
        }
    }
}

// Each sample is `gain` times the plane's value, plus `bias`.
void resample(const Plane& plane, const Quad& quad, Point scale, int columns, float gain, float bias,
              std::span<float> samples) {
    const int rows = static_cast<int>(samples.size()) / columns;
    const Lattice lattice = lattice_of(quad, columns, rows, scale);
    const Point wide = lattice.across * static_cast<float>(columns);
    const Point high = lattice.down * static_cast<float>(rows);
    const Point start = lattice.first - (lattice.across + lattice.down) * 0.5F;
    const Rect reach = bounds_of({start, start + wide, start + wide + high, start + high});
    const bool inside = reach.x > 1 && reach.y > 1 && reach.right() < plane.width - 2 && reach.bottom() < plane.height - 2;
    const int taps_across = length_of(lattice.across) > kLongestSingleTap ? 2 : 1;
    const int taps_down = length_of(lattice.down) > kLongestSingleTap ? 2 : 1;
    std::ranges::fill(samples, bias);
    for (int i = 0; i < taps_across; ++i) {
        for (int j = 0; j < taps_down; ++j) {
            Lattice taps = lattice;
            taps.first = start + lattice.across * ((i + 0.5F) / taps_across) + lattice.down * ((j + 0.5F) / taps_down);
            (inside ? add_taps<false> : add_taps<true>)(plane, taps, columns, gain / (taps_across * taps_down), samples);
        }
    }
}

void chroma(const Frame& frame, int plane, const Quad& quad, int columns, std::span<float> samples) {
    const Point scale{1.0F / (1 << frame.chroma_shift_x), 1.0F / (1 << frame.chroma_shift_y)};
    const float gain = frame.full_range ? 1 : 255 / 224.0F;
    resample(frame.planes[plane], quad, scale, columns, gain, -kGreyChroma * gain, samples);
}

}  // namespace

void Screen::luma(Rect area, int columns, std::span<float> samples) const {
    const float gain = frame.full_range ? 1 : 255 / 219.0F;
    resample(frame.planes[0], warp(area), {1, 1}, columns, gain, frame.full_range ? 0 : -16 * gain, samples);
}

void Screen::colour(Rect area, int columns, std::span<float> samples) const {
    assert(samples.size() <= kMaxColourSamples);
    std::array<float, kMaxColourSamples> red;
    const Quad quad = warp(area);
    chroma(frame, 1, quad, columns, samples);
    chroma(frame, 2, quad, columns, {red.data(), samples.size()});
    for (std::size_t i = 0; i < samples.size(); ++i) samples[i] = length_of({samples[i], red[i]});
}

std::array<float, 3> Screen::mean_colour(Rect area) const {
    constexpr int kSide = 5;
    std::array<float, kSide * kSide> samples;
    std::array<float, 3> means;
    for (int plane = 0; plane < 3; ++plane) {
        plane == 0 ? luma(area, kSide, samples) : chroma(frame, plane, warp(area), kSide, samples);
        means[plane] = std::accumulate(samples.begin(), samples.end(), 0.0F) / samples.size();
    }
    return means;
}

}  // namespace longbar
