#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace longbar {

// `product` = `left` (rows by depth) times `right` (depth by columns). The columns are a multiple of 32.
// The sums are taken in one order on every CPU.
void multiply(const float* left, const float* right, float* product, int rows, int depth, int columns);

// A small network of full layers with ReLU between them. The last input of each layer is always 1, in place of a bias.
struct Perceptron {
    struct Layer {
        int inputs = 0;
        int outputs = 0;
        std::vector<float> weights;  // a row for each input
    };

    // For each layer: its inputs, its outputs, the number that stands for a weight of 1, and then its weights.
    static Perceptron unpacked(std::span<const std::int16_t> packed);

    // What a layer gives for some rows of input, ready for the next layer.
    void run_layer(std::size_t layer, std::span<const float> in, std::vector<float>& out) const;
    std::vector<float> run(std::span<const float> in) const;

    std::vector<Layer> layers;
};

// Turns scores into probabilities.
void softmax(std::span<float> scores);

}  // namespace longbar
