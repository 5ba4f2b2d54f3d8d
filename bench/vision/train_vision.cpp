// Trains one of the two networks of src/vision on pictures that it draws, and prints its file of weights.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include "samples.hpp"
#include "vision/net_inputs.hpp"
#include "vision/perceptron.hpp"

namespace longbar {
namespace {

constexpr int kBatch = 128;
constexpr int kPictures = 6000;  // in hand; each batch replaces one
constexpr float kTopRate = 0.003F;
constexpr float kDecay = 0.03F;

struct Task {
    std::unique_ptr<SampleSource> (*draw)(Random&);
    std::vector<int> widths;
    int kinds;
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
            update(i, gradient, rate);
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

    void update(std::size_t layer, const std::vector<float>& gradient, float rate) {
        constexpr float kTiny = 1e-9F;  // also keeps the sums clear of the slow subnormal numbers
        float* weights = net.layers[layer].weights.data();
        float* means = means_[layer].data();
        float* squares = squares_[layer].data();
        for (std::size_t k = 0; k < gradient.size(); ++k) {
            means[k] += 0.1F * (gradient[k] + kTiny * kTiny - means[k]);
            squares[k] += 0.005F * (gradient[k] * gradient[k] + kTiny - squares[k]);
            weights[k] -= rate * (means[k] / std::sqrt(squares[k]) + kDecay * weights[k]);
        }
    }

    int kinds_;
    std::vector<std::vector<float>> values_;
    std::vector<std::vector<float>> means_;
    std::vector<std::vector<float>> squares_;
};

Perceptron trained(const Task& task, int steps, Random random) {
    Trainer trainer(task, random);
    std::vector<std::unique_ptr<SampleSource>> pictures(kPictures);
    for (auto& picture : pictures) picture = task.draw(random);
    std::vector<float> inputs(kBatch * task.widths[0]);
    std::vector<Label> labels;
    const int stretch = std::max(steps / 10, 1);
    for (int step = 0, wrong = 0; step < steps; ++step) {
        pictures[step % kPictures] = task.draw(random);
        for (labels.clear(); labels.size() < kBatch;) {
            const auto row = std::span(inputs).subspan(labels.size() * task.widths[0], task.widths[0]);
            if (const auto label = pictures[random.below(kPictures)]->cut(random, row); label) labels.push_back(*label);
        }
        wrong += trainer.step(inputs, labels, kTopRate * std::min(step / 500.0F, 1 - 1.0F * step / steps));
        if ((step + 1) % stretch == 0)
            fmt::print(stderr, "step {}: {:.2f}% wrong\n", step + 1,
                       100.0 * std::exchange(wrong, 0) / stretch / kBatch);
    }
    return trainer.net;
}

void print_packed(const Perceptron& net) {
    constexpr float kLargest = 511;
    for (const auto& [inputs, outputs, weights] : net.layers) {
        const float one =
            std::floor(kLargest / std::abs(std::ranges::max(weights, {}, [](float x) { return std::abs(x); })));
        fmt::print("{},{},{},", inputs, outputs, one);
        for (std::size_t k = 0; k < weights.size(); ++k)
            fmt::print("{}{},", k % outputs == 0 ? "\n" : "", std::lround(weights[k] * one));
        fmt::print("\n");
    }
}

}  // namespace
}  // namespace longbar

int main(int count, char** words) {
    using namespace longbar;
    const std::string name = count == 4 ? words[1] : "";
    if (name != "cells" && name != "glyphs") {
        fmt::print(stderr, "usage: train_vision cells|glyphs STEPS SEED > src/vision/weights/NAME.inc\n");
        return 2;
    }
    const Task task = name == "cells" ? Task{draw_cells, {kCellInputs, 96, 64, kCellOutputs}, kCellKinds}
                                      : Task{draw_line_of_text, {kGlyphInputs, 160, 96, kGlyphOutputs}, kGlyphs.size()};
    fmt::print("// Made by `train_vision {} {} {}`, from pictures that bench/vision/samples.cpp draws.\n", name,
               words[2], words[3]);
    print_packed(trained(task, std::stoi(words[2]), Random(std::stoull(words[3]))));
}
