#include "train/vision/vision_trainer.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "train/adam.hpp"
#include "train/vision/samples.hpp"
#include "vision/networks.hpp"

namespace longbar {

namespace {

constexpr int kBatch = 128;
constexpr int kPictures = 6000;  // in hand
constexpr float kTopRate = 0.003F;
constexpr Adam kAdam{.variance_kept = 0.995F, .epsilon = 1e-5F, .decay = 0.03F};

struct Task {
    std::unique_ptr<SampleSource> (*draw)(Random&);
    std::vector<int> widths;
    int kinds;
    int steps_a_picture;  // drawing takes longer than learning
};

std::vector<float> transposed(const std::vector<float>& matrix, int columns) {
    const std::size_t rows = matrix.size() / columns;
    std::vector<float> result(matrix.size());
    for (std::size_t row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) result[column * rows + row] = matrix[row * columns + column];
    }
    return result;
}

// AdamW on the cross-entropy of the kind, plus the squared error of a block's phases.
class Trainer {
public:
    Trainer(const Task& task, Random& random) : kinds_(task.kinds), values_(task.widths.size()) {
        for (std::size_t i = 0; i + 1 < task.widths.size(); ++i) {
            Perceptron::Layer& layer = net.layers.emplace_back(Perceptron::Layer{task.widths[i], task.widths[i + 1]});
            for (int k = 0; k < layer.inputs * layer.outputs; ++k)
                layer.weights.push_back(static_cast<float>(random.normal() / std::sqrt(layer.inputs)));
            means_.emplace_back(layer.weights.size());
            squares_.emplace_back(layer.weights.size());
        }
    }

    // Returns how many of the batch it had wrong.
    int step(const std::vector<float>& inputs, const std::vector<Label>& labels, float rate) {
        values_[0] = inputs;
        for (std::size_t i = 0; i < net.layers.size(); ++i) net.run_layer(i, values_[i], values_[i + 1]);
        std::vector<float> slopes = values_.back();
        int wrong = 0;
        for (int i = 0; i < kBatch; ++i) {
            const int outputs = net.layers.back().outputs;
            wrong += take_loss(std::span(slopes).subspan(i * outputs, outputs), labels[i]) ? 0 : 1;
        }
        for (std::size_t i = net.layers.size(); i-- > 0;) {
            const auto& [ins, outs, weights] = net.layers[i];
            std::vector<float> gradient(weights.size());
            multiply(transposed(values_[i], ins).data(), slopes.data(), gradient.data(), ins, kBatch, outs);
            if (i > 0) {
                std::vector<float> below(kBatch * ins);
                multiply(slopes.data(), transposed(weights, outs).data(), below.data(), kBatch, outs, ins);
                for (std::size_t k = 0; k < below.size(); ++k) below[k] *= static_cast<float>(values_[i][k] > 0);
                for (int row = 1; row <= kBatch; ++row) below[row * ins - 1] = 0;
                slopes = std::move(below);
            }
            kAdam.step({net.layers[i].weights, gradient.data(), means_[i].data(), squares_[i].data()}, rate);
        }
        return wrong;
    }

    Perceptron net;

private:
    // Turns the outputs into the slopes of the loss. Returns whether the kind was right.
    bool take_loss(std::span<float> outputs, const Label& label) const {
        const auto scores = outputs.first(kinds_);
        const bool right = std::ranges::max_element(scores) - scores.begin() == label.kind;
        softmax(scores);
        scores[label.kind] -= 1;
        auto rest = outputs.begin() + kinds_;
        if (label.offset) {
            for (const float offset : {label.offset->x, label.offset->y}) {
                *rest++ -= std::cos(2 * std::numbers::pi_v<float> * offset);
                *rest++ -= std::sin(2 * std::numbers::pi_v<float> * offset);
            }
        }
        std::fill(rest, outputs.end(), 0);
        return right;
    }

    int kinds_;
    std::vector<std::vector<float>> values_;
    std::vector<std::vector<float>> means_;
    std::vector<std::vector<float>> squares_;
};

Task task_for(VisionNetwork network) {
    if (network == VisionNetwork::ForCells) return {draw_cells, {kCellInputs, 160, 96, kCellOutputs}, kCellKinds, 2};
    return {draw_line_of_text, {kGlyphInputs, 160, 96, kGlyphOutputs}, kGlyphs.size(), 1};
}

}  // namespace

Perceptron train_vision(VisionNetwork network, int steps, Random random, const VisionProgress& progress) {
    const Task task = task_for(network);
    Trainer trainer(task, random);
    std::vector<std::unique_ptr<SampleSource>> pictures(kPictures);
    for (auto& picture : pictures) picture = task.draw(random);
    std::vector<float> inputs(kBatch * task.widths[0]);
    std::vector<Label> labels;
    const int stretch = std::max(steps / 10, 1);
    for (int step = 0, wrong = 0; step < steps; ++step) {
        if (step % task.steps_a_picture == 0) pictures[step / task.steps_a_picture % kPictures] = task.draw(random);
        for (labels.clear(); labels.size() < kBatch;) {
            const auto row = std::span(inputs).subspan(labels.size() * task.widths[0], task.widths[0]);
            if (const auto label = pictures[random.below(kPictures)]->cut(random, row); label) labels.push_back(*label);
        }
        wrong += trainer.step(inputs, labels, kTopRate * std::min(step / 500.0F, 1 - 1.0F * step / steps));
        if ((step + 1) % stretch == 0) progress(step + 1, 1.0 * std::exchange(wrong, 0) / stretch / kBatch);
    }
    return trainer.net;
}

}  // namespace longbar
