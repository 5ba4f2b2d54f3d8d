#include "vision/row_gauge.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>
#include <span>
#include <vector>

#include "vision/rects.hpp"

namespace longbar {

namespace {

constexpr float kFaintestRow = 5;  // above black
constexpr float kFaintestRipple = 2;
constexpr float kFewestRows = 12;
constexpr float kMostRows = 24;
constexpr float kRowStep = 0.1F;
constexpr float kLeastStrength = 0.25F;
constexpr float kLeadOverRivals = 1.6F;  // counts that differ by a row or more

// How well so many waves, at any phase, fit the samples.
float strength_of(std::span<const float> samples, float waves) {
    const auto count = static_cast<float>(samples.size());
    const std::complex<float> turn = std::polar(1.0F, 2 * std::numbers::pi_v<float> * waves / count);
    std::complex<float> sum;
    for (const float sample : samples) sum = sum * turn + sample;
    return std::abs(sum) / count;
}

}  // namespace

bool RowGauge::suits(Rect field) const {
    const float slack = 0.04F * field.width;
    return std::abs(field.x - field_.x) < slack && std::abs(field.width - field_.width) < slack &&
           likeness(field, field_) > 0.75F;
}

void RowGauge::add(const Frame& frame) {
    for (int line = 0; line < kSamples; ++line) {
        const Rect strip = part_of(field_, 1, kSamples, {0.02F, static_cast<float>(line), 0.96F, 1});
        brightest_[line] = std::max(brightest_[line], frame.glow(strip));
    }
}

// Each line against the row round it, scaled so that a lone piece counts as much as the stack.
std::array<float, RowGauge::kSamples> RowGauge::ripple() const {
    std::array<float, kSamples> ripple{};
    const float black = std::ranges::min(brightest_);
    for (int line = kSamplesPerRow / 2; line <= kSamples - kSamplesPerRow / 2; ++line) {
        const auto row = std::span(brightest_).subspan(line - kSamplesPerRow / 2, kSamplesPerRow);
        const float mean = std::accumulate(row.begin(), row.end(), 0.0F) / kSamplesPerRow;
        if (mean < black + kFaintestRow) continue;  // no block has been here, and a pattern is the background's
        float squares = 0;
        for (const float value : row) squares += (value - mean) * (value - mean);
        ripple[line] = (brightest_[line] - mean) / std::max(std::sqrt(squares / kSamplesPerRow), kFaintestRipple);
    }
    return ripple;
}

std::optional<float> RowGauge::measure(const Frame& frame) {
    add(frame);
    const std::array<float, kSamples> samples = ripple();
    std::vector<std::pair<float, float>> fits;  // strength and rows
    for (int step = 0; kFewestRows + step * kRowStep <= kMostRows; ++step) {
        const float rows = kFewestRows + step * kRowStep;
        fits.emplace_back(strength_of(samples, rows), rows);
    }
    const auto [strength, rows] = std::ranges::max(fits);
    float rival = 0;
    for (const auto& [other, count] : fits) rival = std::max(rival, std::abs(count - rows) >= 1 ? other : 0);
    if (strength < std::max(kLeastStrength, kLeadOverRivals * rival)) return std::nullopt;
    return field_.height / rows;
}

}  // namespace longbar
