#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/piece.hpp"
#include "core/random.hpp"
#include "net/value_net.hpp"
#include "train/value/lessons.hpp"

namespace longbar {

// A board with a piece to come, and the loss that looking ahead found for them; or a Window and one of its outcomes.
struct ValueSample {
    ActiveInputs inputs;
    std::uint16_t head;
    std::uint16_t output;
    float stake_log;  // see Stage
    float share;      // the loss as a share of the stake
};

// A board of the one-piece benchmark, and for each piece the log_risk that looking ahead found.
struct RiskSample {
    ActiveInputs inputs;
    PerPiece<float> log_risks;

    static constexpr int head = 0;
};

// The value network in floats, and the state of its optimiser.
// Heads learn by Adam. An input's row learns at once from each sample, at a rate set by that row's recent gradients:
// most rows are seldom used, and this spares them the three arrays that Adam would keep and sweep.
class ValueLearner {
public:
    static constexpr int kWidth = ValueNet::kWidth;
    static constexpr int kHeadWidth = ValueNet::kHeadWidth;
    static constexpr int kOutputs = ValueNet::kOutputs;

    struct alignas(64) Row {
        std::array<float, kWidth> weights;
    };

    struct alignas(64) HeadWeights {
        std::array<float, kHeadWidth * kWidth> hidden;  // [output][input]
        std::array<float, kOutputs * kHeadWidth> output;
        std::array<float, kHeadWidth> hidden_biases;
        std::array<float, 2 * kOutputs> output_biases;  // padded to a whole vector
    };

    struct Head {
        HeadWeights weights;
        HeadWeights gradient;
        HeadWeights momentum;
        HeadWeights variance;
    };

    // Random weights for a net of this shape.
    ValueLearner(const ValueNet& shape, Random random);

    void take_weights(const ValueNet& net);

    // One pass over the samples. Returns their mean error: the size of log2(loss found / loss predicted), or for the
    // forecaster of the difference between the shares.
    double learn(std::span<const ValueSample> samples, float rate, Lesson lesson);

    // The same. The error is the size of log2(risk found / risk predicted), for the seven pieces together.
    double learn(std::span<const RiskSample> samples, float rate);

    // False if a weight is not finite.
    bool quantize(ValueNet& net) const;

    void store(TensorFile& file) const;
    Status load(const TensorFile& file);

private:
    std::vector<Row> rows_;
    std::vector<float> row_variances_;
    std::vector<Head> heads_;
};

}  // namespace longbar
