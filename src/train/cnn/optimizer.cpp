#include "train/cnn/optimizer.hpp"

#include <cmath>

#include "train/adam.hpp"
#include "train/cnn/primitives.hpp"

namespace longbar {

namespace {

constexpr Adam kAdam;  // as in TensorFlow, which the article used
constexpr float kMuonMomentumKept = 0.95F;
constexpr float kAdamStepSize = 0.2F;  // the usual root mean square of Adam's step, for a rate of 1

constexpr float kContextRate = 0.2F;  // gains multiply what they are computed from, and blow up at the full rate

// Added to every gradient: the averages of a dead unit would otherwise sink to denormals, which are slow.
constexpr float kTrace = 1e-16F;

struct Weights {
    float* values;
    const float* gradients;
    float* momentum;
    float* variance;
    std::ptrdiff_t size;
};

void adam(Weights weights, std::int64_t step, float rate) {
    constexpr std::ptrdiff_t kPart = 4096;
#pragma omp parallel for if (weights.size > kPart)
    for (std::ptrdiff_t at = 0; at < weights.size; at += kPart) {
        const std::span values(weights.values + at, std::min(kPart, weights.size - at));
        kAdam.step({values, weights.gradients + at, weights.momentum + at, weights.variance + at}, rate, step);
    }
}

void muon(Weights weights, int rows, int columns, float rate) {
    std::vector<float> direction(weights.size);
#pragma omp simd
    for (std::ptrdiff_t i = 0; i < weights.size; ++i) {
        const float gradient = weights.gradients[i] + kTrace;
        weights.momentum[i] = kMuonMomentumKept * weights.momentum[i] + gradient;
        direction[i] = gradient + kMuonMomentumKept * weights.momentum[i];
    }
    orthogonalise(direction, rows, columns);
    const float scale = rate * kAdamStepSize * std::sqrt(static_cast<float>(std::max(rows, columns)));
#pragma omp simd
    for (std::ptrdiff_t i = 0; i < weights.size; ++i) weights.values[i] -= scale * direction[i];
}

}  // namespace

// Newton-Schulz steps with Keller Jordan's coefficients: x becomes a x + (b g + c g g) x, where g is x's Gram matrix.
void orthogonalise(std::vector<float>& matrix, int rows, int columns) {
    constexpr float kA = 3.4445F, kB = -4.7750F, kC = 2.0315F;
    constexpr int kIterations = 5;
    float squares = 0;
#pragma omp simd reduction(+ : squares)
    for (std::size_t i = 0; i < matrix.size(); ++i) squares += matrix[i] * matrix[i];  // NOLINT(modernize-loop-convert)
    float scale = 1 / (std::sqrt(squares) + kAdam.epsilon);

    const bool tall = rows > columns;
    const int side = std::min(rows, columns);
    std::vector<float> gram(static_cast<std::size_t>(side) * side);
    std::vector<float> next(matrix.size());
    for (int iteration = 0; iteration < kIterations; ++iteration, scale = 1) {
        multiply_matrices({matrix.data(), tall}, {matrix.data(), !tall}, side, std::max(rows, columns), side,
                          scale * scale, 0, gram.data());
        std::vector<float> factor = gram;
        multiply_matrices({gram.data()}, {gram.data()}, side, side, side, kC, kB, factor.data());
        for (int i = 0; i < side; ++i) factor[i * side + i] += kA;
        multiply_matrices({tall ? matrix.data() : factor.data()}, {tall ? factor.data() : matrix.data()}, rows, side,
                          columns, scale, 0, next.data());
        matrix.swap(next);
    }
}

void shrink_weights(CnnModel& model, float share) {
    for (const Layer& layer : model.net.layers) {
        for (float& weight : model[layer.weight]) weight *= 1 - share;
    }
}

void CnnOptimizer::update(CnnModel& model, std::span<const float> gradients, std::int64_t step, float rate,
                          bool use_muon) {
    const auto weights_of = [&](Slice slice) {
        return Weights{model.parameters.data() + slice.start, gradients.data() + slice.start,
                       momentum.data() + slice.start, variance.data() + slice.start,
                       static_cast<std::ptrdiff_t>(slice.size)};
    };
    if (!use_muon) return adam(weights_of({0, gradients.size()}), step, rate);
    for (const Layer& layer : model.net.layers) {
        if (layer.kind == LayerKind::Pool) continue;
        if (&layer == &model.net.layers.back()) {
            adam(weights_of(layer.weight), step, rate);
        } else {
            muon(weights_of(layer.weight), layer.window.size(), layer.filters,
                 layer.kind == LayerKind::Context ? rate * kContextRate : rate);
        }
        adam(weights_of(layer.bias), step, rate);
        adam(weights_of(layer.place), step, rate);
    }
}

}  // namespace longbar
