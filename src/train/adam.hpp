#pragma once

#include <cstdint>
#include <limits>
#include <span>

namespace longbar {

// The optimiser of all of Longbar's networks.
struct Adam {
    float momentum_kept = 0.9F;
    float variance_kept = 0.999F;
    float epsilon = 1e-7F;
    float decay = 0;  // each step takes rate x this share off every weight
    float largest_weight = std::numeric_limits<float>::infinity();

    // Four arrays of one length.
    struct Arrays {
        std::span<float> weights;
        const float* gradients;
        float* momentum;
        float* variance;
    };

    // `count` is the step's number, from 1, by which averages that start at 0 are corrected. With 0 they are not.
    void step(Arrays arrays, float rate, std::int64_t count = 0) const;
};

}  // namespace longbar
