#pragma once

#include <deque>
#include <span>

#include "net/cnn_model.hpp"
#include "train/cnn/primitives.hpp"
#include "train/cnn/training_sample.hpp"

namespace longbar {

// Sums over samples.
struct BatchTotals {
    double loss = 0;  // categorical cross-entropy
    std::int64_t right = 0;
    std::int64_t count = 0;

    BatchTotals& operator+=(const BatchTotals& other);
};

// A network's forward and backward pass over batches of one size, on the threads that OpenMP has.
// It reads the model's parameters where they lie, so the model must stay where it is.
class CnnBackprop {
public:
    CnnBackprop(CnnModel& model, int batch, bool bf16);
    CnnBackprop(const CnnBackprop&) = delete;
    CnnBackprop& operator=(const CnnBackprop&) = delete;

    // At most a batch of samples.
    BatchTotals forward(std::span<const TrainingSample> examples);
    PerAction logits(int example) const;

    // The gradient of the last forward pass's mean loss, in the order of the parameters.
    std::span<const float> backward();

private:
    Flow new_flow(int size_each, bool with_gradients = true);
    Flow parameters(Slice slice);
    void add_weighted(const Layer& layer, Flow in, Flow out, bool relu, Steps& backward);
    void add_context(const Layer& layer, Flow in, Flow out, Steps& backward);

    CnnModel& model_;
    int batch_;
    bool bf16_;
    std::vector<float> gradients_;
    std::deque<std::vector<float>> buffers_;
    Flow pictures_;
    Flow logits_;
    Steps forward_;
    Steps backward_;
};

}  // namespace longbar
