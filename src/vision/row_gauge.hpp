#pragma once

#include <array>
#include <optional>

#include "core/board.hpp"
#include "vision/frame.hpp"

namespace longbar {

// Measures the height of a row by the dark lines between blocks, which takes blocks in many rows and so some seconds.
// A field that is cut off passes for a whole one until then, since 20 rows can be squeezed into what is left.
class RowGauge {
public:
    RowGauge() = default;
    explicit RowGauge(Rect field) : field_(field) {}

    // Whether this is the same field at the same scale, however much of its height is in sight.
    bool suits(Rect field) const;

    // Takes one more look. Returns the height in pixels, or nothing while it is in doubt.
    std::optional<float> measure(const Frame& frame);

private:
    static constexpr int kSamplesPerRow = 12;
    static constexpr int kSamples = kRows * kSamplesPerRow;

    void add(const Frame& frame);
    std::array<float, kSamples> ripple() const;

    Rect field_;
    std::array<float, kSamples> brightest_{};  // that each line across the field has been
};

}  // namespace longbar
