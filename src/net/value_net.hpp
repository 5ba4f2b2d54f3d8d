#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "net/tensor_file.hpp"

namespace longbar {

// The indices of the inputs that are on. All others are off.
struct ActiveInputs {
    static constexpr int kCapacity = 62;

    std::array<std::uint16_t, kCapacity> indices;
    std::uint32_t count = 0;  // not of the indices' type, so that the compiler can keep it in a register

    void add(int index) {
        assert(count < kCapacity);
        indices[count++] = static_cast<std::uint16_t>(index);
    }
    std::span<const std::uint16_t> span() const { return {indices.data(), count}; }
};

// A sparse network in integers: the rows of the active inputs are summed, and one of several small heads turns that
// sum into the outputs. Both hidden layers are ReLU.
class ValueNet {
public:
    static constexpr int kWidth = 128;
    static constexpr int kHeadWidth = 32;
    static constexpr int kOutputs = 8;  // one for each piece, and a spare that fills the vector

    // Fixed point: activations have 11 bits after the point and head weights 12, so sums and outputs have 23.
    static constexpr int kActivationBits = 11;
    static constexpr int kWeightBits = 12;
    static constexpr int kOutputBits = kActivationBits + kWeightBits;

    struct alignas(64) Row {
        std::array<std::int16_t, kWidth> weights;
    };

    // Weights lie as [input / 2][output][input % 2], so that one multiply-add takes a pair of inputs.
    template <int Inputs, int Outputs>
    struct alignas(64) Layer {
        std::array<std::int16_t, Inputs * Outputs> weights;
        std::array<std::int32_t, Outputs> biases;

        static constexpr int place(int input, int output) { return (input / 2 * Outputs + output) * 2 + input % 2; }
    };

    struct Head {
        Layer<kWidth, kHeadWidth> hidden;
        Layer<kHeadWidth, kOutputs> output;
    };

    using Outputs = std::array<std::int32_t, kOutputs>;

    ValueNet(int input_count, int head_count) : rows(input_count), heads(head_count) {}

    // What many positions have in common, so that its rows are summed once for all of them.
    struct Setting {
        Row shared;
        int first_row = 0;  // the row of input 0
        int head = 0;
    };

    void sum_shared(const ActiveInputs& inputs, Setting& setting) const;
    Outputs forward(const Setting& setting, const ActiveInputs& inputs) const;

    // The tensors' names begin with `prefix`.
    void store(TensorFile& file, std::string_view prefix) const;
    Status load(const TensorFile& file, std::string_view prefix = "");
    static bool is_in(const TensorFile& file, std::string_view prefix);

    // Most rows then take a byte a weight. No weight moves by more than 4, or from `first_coarse_row` on by more
    // than 12. A net that was loaded from such a file is stored exactly.
    void store_packed(TensorFile& file, std::size_t first_coarse_row) const;

    std::vector<Row> rows;
    std::vector<Head> heads;
};

}  // namespace longbar
