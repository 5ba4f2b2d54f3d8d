#include "net/perceptron.hpp"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "net/perceptron.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace longbar::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Four rows by two vectors at a time. Past the last row, it repeats that row.
void multiply_rows(const float* left, const float* right, float* product, int rows, int depth, int columns) {
    const hn::CappedTag<float, 16> tag;
    const int lanes = static_cast<int>(hn::Lanes(tag));
    for (int row = 0; row < rows; row += 4) {
        const auto nth = [&](int i) { return std::min(row + i, rows - 1); };
        const float* in[] = {left + nth(0) * depth, left + nth(1) * depth, left + nth(2) * depth,
                             left + nth(3) * depth};
        for (int column = 0; column < columns; column += 2 * lanes) {
            auto a0 = hn::Zero(tag), a1 = a0, b0 = a0, b1 = a0, c0 = a0, c1 = a0, d0 = a0, d1 = a0;
            for (int k = 0; k < depth; ++k) {
                const auto first = hn::LoadU(tag, right + k * columns + column);
                const auto second = hn::LoadU(tag, right + k * columns + column + lanes);
                a0 = hn::Add(a0, hn::Mul(hn::Set(tag, in[0][k]), first));
                a1 = hn::Add(a1, hn::Mul(hn::Set(tag, in[0][k]), second));
                b0 = hn::Add(b0, hn::Mul(hn::Set(tag, in[1][k]), first));
                b1 = hn::Add(b1, hn::Mul(hn::Set(tag, in[1][k]), second));
                c0 = hn::Add(c0, hn::Mul(hn::Set(tag, in[2][k]), first));
                c1 = hn::Add(c1, hn::Mul(hn::Set(tag, in[2][k]), second));
                d0 = hn::Add(d0, hn::Mul(hn::Set(tag, in[3][k]), first));
                d1 = hn::Add(d1, hn::Mul(hn::Set(tag, in[3][k]), second));
            }
            const auto out = [&](int i) { return product + nth(i) * columns + column; };
            hn::StoreU(a0, tag, out(0));
            hn::StoreU(a1, tag, out(0) + lanes);
            hn::StoreU(b0, tag, out(1));
            hn::StoreU(b1, tag, out(1) + lanes);
            hn::StoreU(c0, tag, out(2));
            hn::StoreU(c1, tag, out(2) + lanes);
            hn::StoreU(d0, tag, out(3));
            hn::StoreU(d1, tag, out(3) + lanes);
        }
    }
}

}  // namespace longbar::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace longbar {

HWY_EXPORT(multiply_rows);

void multiply(const float* left, const float* right, float* product, int rows, int depth, int columns) {
    HWY_DYNAMIC_DISPATCH(multiply_rows)(left, right, product, rows, depth, columns);
}

Result<Perceptron> Perceptron::from_file(std::string_view bytes) {
    LONGBAR_TRY(file, parse_tensor_file(bytes));
    LONGBAR_CHECK(file.expect_kind("perceptron", 1));
    Perceptron net;
    for (std::string name = "0"; file.tensors.contains("weights." + name); name = std::to_string(net.layers.size())) {
        const TensorShape& shape = file.tensors.at("weights." + name).shape;
        if (shape.size() != 2) return fail("weights.{}: expected a matrix", name);
        std::vector<std::int16_t> steps(shape[0] * shape[1]);
        float scale = 0;
        LONGBAR_CHECK(file.get("weights." + name, shape, std::span(steps)));
        LONGBAR_CHECK(file.get("scale." + name, {1}, std::span(&scale, 1)));
        Layer& layer = net.layers.emplace_back(Layer{static_cast<int>(shape[0]), static_cast<int>(shape[1])});
        for (const std::int16_t step : steps) layer.weights.push_back(scale * static_cast<float>(step));
    }
    return net;
}

TensorFile Perceptron::to_file() const {
    constexpr float kLargestStep = 1023;  // finer steps read no better, and compress worse
    TensorFile file = TensorFile::of_kind("perceptron", 1);
    for (const Layer& layer : layers) {
        const auto [least, most] = std::ranges::minmax(layer.weights);
        const float scale = std::max(-least, most) / kLargestStep;
        std::vector<std::int16_t> steps(layer.weights.size());
        std::ranges::transform(layer.weights, steps.begin(), [&](float weight) { return std::lround(weight / scale); });
        const std::string name = std::to_string(&layer - layers.data());
        file.put<std::int16_t>("weights." + name, {layer.inputs, layer.outputs}, steps);
        file.put<float>("scale." + name, {1}, {&scale, 1});
    }
    return file;
}

void Perceptron::run_layer(std::size_t layer, std::span<const float> in, std::vector<float>& out) const {
    const auto& [inputs, outputs, weights] = layers[layer];
    const int rows = static_cast<int>(in.size()) / inputs;
    out.resize(rows * outputs);
    multiply(in.data(), weights.data(), out.data(), rows, inputs, outputs);
    if (layer + 1 == layers.size()) return;
    for (float& value : out) value = (value + std::abs(value)) / 2;  // ReLU, without a branch to mispredict
    for (int row = 1; row <= rows; ++row) out[row * outputs - 1] = 1;
}

std::vector<float> Perceptron::run(std::span<const float> in) const {
    std::vector<float> out;
    std::vector<float> before;
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        before.swap(out);
        run_layer(layer, layer == 0 ? in : before, out);
    }
    return out;
}

void softmax(std::span<float> scores) {
    constexpr float kNegligible = -14;
    const float most = *std::ranges::max_element(scores);
    float total = 0;
    for (float& score : scores) total += score = score - most > kNegligible ? std::exp(score - most) : 0;
    for (float& score : scores) score /= total;
}

}  // namespace longbar
#endif
