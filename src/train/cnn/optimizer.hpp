#pragma once

#include <span>
#include <vector>

#include "net/cnn_model.hpp"

namespace longbar {

// Adam, or Muon: the hidden layers' matrices then move along their momentum with its singular values evened out,
// and Adam keeps the rest. Muon's steps are scaled to the size of Adam's, so one rate serves both.
struct CnnOptimizer {
    explicit CnnOptimizer(std::size_t parameters) : momentum(parameters), variance(parameters) {}

    // `step` counts from 1.
    void update(CnnModel& model, std::span<const float> gradients, std::int64_t step, float rate, bool use_muon);

    std::vector<float> momentum;
    std::vector<float> variance;
};

// Takes a share off every matrix, and leaves the biases.
void shrink_weights(CnnModel& model, float share);

// Moves a matrix's singular values to about 1, and keeps its singular vectors.
void orthogonalise(std::vector<float>& matrix, int rows, int columns);

}  // namespace longbar
