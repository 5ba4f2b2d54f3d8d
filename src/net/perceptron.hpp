#pragma once

#include <span>
#include <vector>

#include "net/tensor_file.hpp"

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

    // Weights are stored as 16-bit integers, with a scale for each layer.
    static Result<Perceptron> from_file(std::string_view bytes);
    TensorFile to_file() const;

    // What a layer gives for some rows of input, ready for the next layer.
    void run_layer(std::size_t layer, std::span<const float> in, std::vector<float>& out) const;
    std::vector<float> run(std::span<const float> in) const;

    std::vector<Layer> layers;
};

// Turns scores into probabilities.
void softmax(std::span<float> scores);

}  // namespace longbar
