#include "vision/geometry/flat_frame.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>

#include "vision/geometry/rects.hpp"

namespace longbar {

namespace {

constexpr float kLongestSingleTap = 3.5F;  // pixels between samples; farther apart, each is a mean of two each way
constexpr std::size_t kMaxColourSamples = 256;
constexpr int kMaxUprightColumns = 640;

// Over a small area a warp is as good as linear.
struct Lattice {
    Point first;
    Point across;
    Point down;
};

Lattice lattice_of(const Quad& quad, int columns, int rows, Point scale) {
    const auto scaled = [scale](Point point) { return Point{point.x * scale.x, point.y * scale.y}; };
    const Point across = scaled((quad[1] - quad[0]) + (quad[2] - quad[3])) * (0.5F / columns);
    const Point down = scaled((quad[3] - quad[0]) + (quad[2] - quad[1])) * (0.5F / rows);
    const Point middle = scaled(quad[0] + quad[1] + quad[2] + quad[3]) * 0.25F - Point{0.5F, 0.5F};
    return {middle - across * ((columns - 1) / 2.0F) - down * ((rows - 1) / 2.0F), across, down};
}

// In 65,536ths of a pixel.
std::int64_t fixed(float pixels) {
    constexpr float kFarthest = 1e6F;
    return static_cast<std::int64_t>((std::abs(pixels) < kFarthest ? pixels : 0) * 65536);
}

template <bool kClamped>
void add_taps(const Plane& plane, Lattice lattice, int columns, float weight, std::span<float> samples) {
    const std::int64_t step_x = fixed(lattice.across.x);
    const std::int64_t step_y = fixed(lattice.across.y);
    weight /= 65536;
    for (float* out = samples.data(); out < samples.data() + samples.size();
         lattice.first = lattice.first + lattice.down) {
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

// The same for a lattice that is upright and inside the plane, where every row has its taps in the same columns.
void add_upright_taps(const Plane& plane, Lattice lattice, int columns, float weight, std::span<float> samples) {
    std::array<int, kMaxUprightColumns> lefts;
    std::array<int, kMaxUprightColumns> shares;
    std::int64_t x = fixed(lattice.first.x);
    for (int column = 0; column < columns; ++column, x += fixed(lattice.across.x)) {
        lefts[column] = static_cast<int>(x >> 16);
        shares[column] = static_cast<int>(x >> 8) & 255;
    }
    weight /= 65536;
    for (float* out = samples.data(); out < samples.data() + samples.size(); lattice.first.y += lattice.down.y) {
        const std::int64_t y = fixed(lattice.first.y);
        const std::uint8_t* upper = plane.row(static_cast<int>(y >> 16));
        const std::uint8_t* lower = upper + plane.stride;
        const int down = static_cast<int>(y >> 8) & 255;
        for (int column = 0; column < columns; ++column) {
            // Both columns are blended at once, one in each half of the word.
            const auto pair = [at = lefts[column]](const std::uint8_t* row) {
                return std::uint32_t{row[at]} | std::uint32_t{row[at + 1]} << 16;
            };
            const std::uint32_t both = pair(upper) * (256 - down) + pair(lower) * down;
            *out++ += weight * static_cast<float>(static_cast<int>((both & 0xFFFF) * (256 - shares[column]) +
                                                                   (both >> 16) * shares[column]));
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
    const bool inside =
        reach.x > 1 && reach.y > 1 && reach.right() < plane.width - 2 && reach.bottom() < plane.height - 2;
    const int taps_across = length_of(lattice.across) > kLongestSingleTap ? 2 : 1;
    const int taps_down = length_of(lattice.down) > kLongestSingleTap ? 2 : 1;
    const bool upright = lattice.across.y == 0 && lattice.down.x == 0 && columns <= kMaxUprightColumns;
    const auto add = !inside ? add_taps<true> : upright ? add_upright_taps : add_taps<false>;
    std::ranges::fill(samples, bias);
    for (int i = 0; i < taps_across; ++i) {
        for (int j = 0; j < taps_down; ++j) {
            Lattice taps = lattice;
            taps.first = start + lattice.across * ((i + 0.5F) / taps_across) + lattice.down * ((j + 0.5F) / taps_down);
            add(plane, taps, columns, gain / (taps_across * taps_down), samples);
        }
    }
}

void luma_in(const Frame& frame, const Quad& quad, int columns, std::span<float> samples) {
    const float gain = frame.full_range ? 1 : 255 / 219.0F;
    resample(frame.planes[0], quad, {1, 1}, columns, gain, frame.full_range ? 0 : -16 * gain, samples);
}

void chroma(const Frame& frame, int plane, const Quad& quad, int columns, std::span<float> samples) {
    const Point scale{1.0F / (1 << frame.chroma_shift_x), 1.0F / (1 << frame.chroma_shift_y)};
    const float gain = frame.full_range ? 1 : 255 / 224.0F;
    resample(frame.planes[plane], quad, scale, columns, gain, -kGreyChroma * gain, samples);
}

}  // namespace

void FlatFrame::luma(Rect area, int columns, std::span<float> samples) const {
    luma_in(frame, warp(area), columns, samples);
}

void FlatFrame::luma_along(Quad area, std::span<float> samples) const {
    for (Point& corner : area) corner = warp(corner);
    luma_in(frame, area, static_cast<int>(samples.size()), samples);
}

void FlatFrame::colour(Rect area, int columns, std::span<float> samples) const {
    assert(samples.size() <= kMaxColourSamples);
    std::array<float, kMaxColourSamples> red;
    const Quad quad = warp(area);
    chroma(frame, 1, quad, columns, samples);
    chroma(frame, 2, quad, columns, {red.data(), samples.size()});
    for (std::size_t i = 0; i < samples.size(); ++i) samples[i] = length_of({samples[i], red[i]});
}

std::array<float, 3> FlatFrame::mean_colour(Rect area) const {
    constexpr int kSide = 5;
    std::array<float, kSide * kSide> samples;
    std::array<float, 3> means;
    for (int plane = 0; plane < 3; ++plane) {
        plane == 0 ? luma(area, kSide, samples) : chroma(frame, plane, warp(area), kSide, samples);
        means[plane] = std::accumulate(samples.begin(), samples.end(), 0.0F) / samples.size();
    }
    return means;
}

Picture FlatFrame::picture(int width, int height) const {
    const auto byte = [](float value) { return static_cast<std::uint8_t>(std::clamp(value + 0.5F, 0.0F, 255.0F)); };
    Picture picture(width, height);
    std::vector<float> lumas(width);
    std::vector<float> blues(width);
    std::vector<float> reds(width);
    for (int y = 0; y < height; ++y) {
        const Quad row = warp(part_of(frame.bounds(), 1, height, {0, static_cast<float>(y), 1, 1}));
        luma_in(frame, row, width, lumas);
        chroma(frame, 1, row, width, blues);
        chroma(frame, 2, row, width, reds);
        for (int x = 0; x < width; ++x) {  // by BT.601
            picture.at(x, y) = {byte(lumas[x] + 1.402F * reds[x]),
                                byte(lumas[x] - 0.344F * blues[x] - 0.714F * reds[x]),
                                byte(lumas[x] + 1.772F * blues[x])};
        }
    }
    return picture;
}

}  // namespace longbar
