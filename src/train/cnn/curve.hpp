#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "runs/curve.hpp"

namespace longbar {

struct CnnScore {
    double loss = 0;      // categorical cross-entropy
    double accuracy = 0;  // how often the highest of the 44 outputs is the label
    std::int64_t samples = 0;
};

// A score with no samples was not measured.
struct CnnCurvePoint {
    std::int64_t step = 0;
    double seconds = 0;
    CnnScore training;  // the batches since the point before
    CnnScore held_out;  // games that are never trained on
    CnnScore leaky;     // samples split off after augmenting, whose near-copies are trained on
};

Curve curve_of(std::span<const CnnCurvePoint> points);

// Loss and accuracy side by side.
std::string format_curve_svg(std::span<const CnnCurvePoint> curve);

}  // namespace longbar
