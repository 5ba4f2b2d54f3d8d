#include "vision/networks.hpp"

#include <algorithm>
#include <cmath>

#include "vision/geometry/rects.hpp"

namespace longbar {

namespace {

struct Spread {
    float mean = 0;
    float deviation = 0;
};

Spread standardise(std::span<float> samples, float noise) {
    constexpr std::size_t kLanes = 4;
    std::array<float, kLanes> sums{};
    std::array<float, kLanes> squares{};
    for (std::size_t i = 0; i < samples.size(); i += kLanes) {
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
            sums[lane] += samples[i + lane];
            squares[lane] += samples[i + lane] * samples[i + lane];
        }
    }
    const auto mean_of = [&](const auto& lanes) {
        return (lanes[0] + lanes[1] + lanes[2] + lanes[3]) / samples.size();
    };
    const float mean = mean_of(sums);
    const float deviation = std::sqrt(std::max(mean_of(squares) - mean * mean, 0.0F));
    const float gain = 1 / (deviation + noise);
    for (float& sample : samples) sample = (sample - mean) * gain;
    return {mean, deviation};
}

// The least and the most of a square of samples, without its border.
std::pair<float, float> extremes(std::span<const float> samples, int side, int border) {
    float least = 255;
    float most = 0;
    for (int y = border; y < side - border; ++y) {
        for (const float sample : samples.subspan(y * side + border, side - 2 * border)) {
            least = std::min(least, sample);
            most = std::max(most, sample);
        }
    }
    return {least, most};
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

// The mean luma of each ninth of a tile, the last row and column of them with its dark lines, and then its colour.
CellLook look_of(std::span<const float> lumas, std::span<const float> colours) {
    constexpr std::array kParts{0, 0, 0, 1, 1, 1, 2, 2};
    constexpr std::array kShares{1 / 3.0F, 1 / 3.0F, 1 / 2.0F};
    std::array<float, std::tuple_size_v<CellLook>> means{};
    for (int y = 0; y < 8; ++y) {
        for (int x = 0; x < 8; ++x)
            means[3 * kParts[y] + kParts[x]] += lumas[(y + 2) * 12 + x + 2] * kShares[kParts[y]] * kShares[kParts[x]];
    }
    means.back() = (colours[14] + colours[15] + colours[20] + colours[21]) / 4;
    CellLook look;
    std::ranges::transform(means, look.begin(), [](float mean) { return std::clamp(mean, 0.0F, 255.0F); });
    return look;
}

}  // namespace

const Perceptron& cell_network() {
    static const Perceptron kNet = *Perceptron::from_file(cells_file());
    return kNet;
}

const Perceptron& glyph_network() {
    static const Perceptron kNet = *Perceptron::from_file(glyphs_file());
    return kNet;
}

CellShades cell_inputs(const FlatFrame& screen, Rect tile, std::span<float> inputs) {
    const Rect area = part_of(tile, 1, 1, {kBlockMiddle - 0.75F, kBlockMiddle - 0.75F, 1.5F, 1.5F});
    const auto lumas = inputs.first(12 * 12);
    const auto colours = inputs.subspan(12 * 12, 6 * 6);
    screen.luma(area, 12, lumas);
    screen.colour(area, 6, colours);
    darken_outside(screen, area, 12, lumas);
    darken_outside(screen, area, 6, colours);
    const auto [darkest, brightest] = extremes(lumas, 12, 2);
    const CellShades shades{std::max(brightest - darkest, extremes(colours, 6, 1).second), look_of(lumas, colours)};
    // A dark block must still show beside a white one, so bright samples are pressed together.
    for (float& sample : lumas) sample = sample * 400 / (std::max(sample, 0.0F) + 145);
    const Spread luma = standardise(lumas, 4);
    const Spread colour = standardise(colours, 8);
    std::ranges::copy(std::array{luma.mean / 50 - 2, std::sqrt(luma.deviation) / 2 - 2, colour.mean / 15 - 1,
                                 std::sqrt(colour.deviation) / 1.5F - 1, 1.0F},
                      colours.end());
    return shades;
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
