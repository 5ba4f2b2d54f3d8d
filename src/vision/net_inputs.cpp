#include "vision/net_inputs.hpp"

#include <algorithm>
#include <cmath>

#include "vision/geometry/rects.hpp"

namespace longbar {

namespace {

struct Spread {
    float mean = 0;
    float deviation = 0;
    float least = 255;
    float most = 0;
};

// The extremes leave out a border of the square of samples.
Spread standardise(std::span<float> samples, int side, int border, float noise) {
    Spread spread;
    float squares = 0;
    for (int y = 0; y < side; ++y) {
        float sum = 0;
        float sum_of_squares = 0;
        for (const float sample : samples.subspan(y * side, side)) {
            sum += sample;
            sum_of_squares += sample * sample;
        }
        spread.mean += sum / samples.size();
        squares += sum_of_squares / samples.size();
        for (int x = border; x < side - border && y >= border && y < side - border; ++x) {
            spread.least = std::min(spread.least, samples[y * side + x]);
            spread.most = std::max(spread.most, samples[y * side + x]);
        }
    }
    spread.deviation = std::sqrt(std::max(squares - spread.mean * spread.mean, 0.0F));
    const float gain = 1 / (spread.deviation + noise);
    for (float& sample : samples) sample = (sample - spread.mean) * gain;
    return spread;
}

// A picture that is cropped to the field lacks the dark lines of its last blocks, and sampling would repeat its edge.
void darken_outside(const FlatFrame& screen, Rect area, int side, std::span<float> samples) {
    const Rect seen = bounds_of(screen.warp(area));
    const Rect picture = screen.frame.bounds();
    if (seen.right() <= picture.right() && seen.bottom() <= picture.bottom()) return;
    const float darkest = std::ranges::min(samples);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const Point at =
                screen.warp(Point{area.x + area.width * (x + 0.5F) / side, area.y + area.height * (y + 0.5F) / side});
            if (at.x > picture.right() || at.y > picture.bottom()) samples[y * side + x] = darkest;
        }
    }
}

}  // namespace

CellShades cell_inputs(const FlatFrame& screen, Rect tile, std::span<float> inputs) {
    const Rect area = part_of(tile, 1, 1, {kBlockMiddle - 0.75F, kBlockMiddle - 0.75F, 1.5F, 1.5F});
    const auto lumas = inputs.first(12 * 12);
    const auto colours = inputs.subspan(12 * 12, 6 * 6);
    screen.luma(area, 12, lumas);
    screen.colour(area, 6, colours);
    darken_outside(screen, area, 12, lumas);
    darken_outside(screen, area, 6, colours);
    const Spread luma = standardise(lumas, 12, 2, 3);
    const Spread colour = standardise(colours, 6, 1, 8);
    std::ranges::copy(std::array{luma.mean / 40 - 2, std::sqrt(luma.deviation) / 2 - 2, colour.mean / 15 - 1,
                                 std::sqrt(colour.deviation) / 1.5F - 1, 1.0F},
                      colours.end());
    return {luma.least + colour.least, std::max(luma.most - luma.least, colour.most)};
}

bool glyph_inputs(const float* strip, int stride, std::span<float> inputs) {
    constexpr float kFaintestInk = 22;
    constexpr int kMargin = (kWindowRows - kTextRows) / 2;
    constexpr int kMiddleColumns = 12;
    std::array<float, kMiddleColumns> darkest;
    std::array<float, kMiddleColumns> brightest{};
    darkest.fill(255);
    for (int y = kMargin; y < kMargin + kTextRows; ++y) {
        const float* row = strip + y * stride + (kWindowColumns - kMiddleColumns) / 2;
        for (int x = 0; x < kMiddleColumns; ++x) {
            darkest[x] = std::min(darkest[x], row[x]);
            brightest[x] = std::max(brightest[x], row[x]);
        }
    }
    const float paper = std::ranges::min(darkest);
    const float ink = std::ranges::max(brightest) - paper;
    if (ink < kFaintestInk) return false;
    for (int y = 0; y < kWindowRows; ++y) {
        std::array<float, kWindowColumns> row;
        for (int x = 0; x < kWindowColumns; ++x)
            row[x] = std::min((strip[y * stride + x] - paper) * (2.5F / ink), 4.0F) - 0.8F;
        std::ranges::copy(row, inputs.begin() + y * kWindowColumns);
    }
    inputs[kGlyphInputs - 1] = 1;
    return true;
}

}  // namespace longbar
