#include "net/value_net.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "net/value_net.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace longbar::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Vectors of at most 512 bits, so that the arrays of sums below have a size.
template <class T, int Count>
using Tag = hn::CappedTag<T, std::min<std::size_t>(Count, 64 / sizeof(T))>;

HWY_INLINE void sum_rows(const ValueNet::Row* rows, const ActiveInputs& inputs, std::int16_t* activations) {
    const Tag<std::int16_t, ValueNet::kWidth / 4> tag;
    const std::size_t lanes = hn::Lanes(tag);
    for (std::size_t start = 0; start < ValueNet::kWidth; start += 4 * lanes) {
        auto a = hn::Zero(tag);
        auto b = a;
        auto c = a;
        auto d = a;
        for (const std::uint16_t input : inputs.span()) {
            const std::int16_t* row = rows[input].weights.data() + start;
            a = hn::SaturatedAdd(a, hn::Load(tag, row));
            b = hn::SaturatedAdd(b, hn::Load(tag, row + lanes));
            c = hn::SaturatedAdd(c, hn::Load(tag, row + 2 * lanes));
            d = hn::SaturatedAdd(d, hn::Load(tag, row + 3 * lanes));
        }
        hn::Store(hn::Max(a, hn::Zero(tag)), tag, activations + start);
        hn::Store(hn::Max(b, hn::Zero(tag)), tag, activations + start + lanes);
        hn::Store(hn::Max(c, hn::Zero(tag)), tag, activations + start + 2 * lanes);
        hn::Store(hn::Max(d, hn::Zero(tag)), tag, activations + start + 3 * lanes);
    }
}

template <int Inputs, int Outputs>
HWY_INLINE void apply(const ValueNet::Layer<Inputs, Outputs>& layer, const std::int16_t* inputs, std::int32_t* sums) {
#if HWY_TARGET == HWY_SCALAR
    // One lane cannot hold a pair. The sums wrap, as the vector ones do.
    for (int output = 0; output < Outputs; ++output) {
        auto sum = static_cast<std::uint32_t>(layer.biases[output]);
        for (int input = 0; input < Inputs; ++input) sum += inputs[input] * layer.weights[layer.place(input, output)];
        sums[output] = static_cast<std::int32_t>(sum);
    }
#else
    const Tag<std::int32_t, Outputs / 2> wide;
    const hn::Repartition<std::int16_t, decltype(wide)> narrow;
    const std::size_t lanes = hn::Lanes(wide);
    for (std::size_t start = 0; start < Outputs; start += 2 * lanes) {
        // Four chains of sums hide the latency of the multiply-add.
        auto a = hn::Zero(wide);
        auto a_rest = a, b = a, b_rest = a, c = a, c_rest = a, d = a, d_rest = a;
        const auto add_pair = [&](int input, std::size_t output, auto& sum, auto& rest) HWY_ATTR {
            std::int32_t pair = 0;
            hwy::CopyBytes<sizeof pair>(inputs + input, &pair);
            const auto weights = hn::Load(narrow, layer.weights.data() + input * Outputs + 2 * output);
            sum = hn::ReorderWidenMulAccumulate(wide, hn::BitCast(narrow, hn::Set(wide, pair)), weights, sum, rest);
        };
        for (int input = 0; input < Inputs; input += 4) {
            add_pair(input, start, a, a_rest);
            add_pair(input, start + lanes, b, b_rest);
            add_pair(input + 2, start, c, c_rest);
            add_pair(input + 2, start + lanes, d, d_rest);
        }
        const auto finish = [&](std::size_t output, auto first, auto second) HWY_ATTR {
            hn::StoreU(hn::Add(hn::Add(first, second), hn::Load(wide, layer.biases.data() + output)), wide,
                       sums + output);
        };
        finish(start, hn::RearrangeToOddPlusEven(a, a_rest), hn::RearrangeToOddPlusEven(c, c_rest));
        finish(start + lanes, hn::RearrangeToOddPlusEven(b, b_rest), hn::RearrangeToOddPlusEven(d, d_rest));
    }
#endif
}

void value_forward(const ValueNet::Row* rows, const ValueNet::Head& head, const ActiveInputs& inputs,
                   std::int32_t* outputs) {
    alignas(64) std::array<std::int16_t, ValueNet::kWidth> activations;
    alignas(64) std::array<std::int32_t, ValueNet::kHeadWidth> sums;
    sum_rows(rows, inputs, activations.data());
    apply(head.hidden, activations.data(), sums.data());
    const Tag<std::int32_t, ValueNet::kHeadWidth> wide;
    const hn::Rebind<std::int16_t, decltype(wide)> narrow;
    for (std::size_t start = 0; start < sums.size(); start += hn::Lanes(wide)) {
        const auto sum = hn::Max(hn::Load(wide, sums.data() + start), hn::Zero(wide));
        hn::Store(hn::DemoteTo(narrow, hn::ShiftRight<ValueNet::kWeightBits>(sum)), narrow, activations.data() + start);
    }
    apply(head.output, activations.data(), outputs);
}

}  // namespace longbar::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace longbar {

HWY_EXPORT(value_forward);

namespace {

// Calls visit(name, shape, values) for each tensor of a net, const or not.
template <class Net, class Visit>
void for_each_tensor(Net& net, Visit visit) {
    const auto visit_layer = [&](const std::string& name, auto& layer) {
        const std::int64_t outputs = std::ssize(layer.biases);
        visit(name + ".weight", {std::ssize(layer.weights) / outputs / 2, outputs, 2},
              std::span(layer.weights.data(), layer.weights.size()));
        visit(name + ".bias", {outputs}, std::span(layer.biases.data(), layer.biases.size()));
    };
    static_assert(sizeof(ValueNet::Row) == sizeof(ValueNet::Row::weights), "the rows form one array");
    visit("input.weight", {std::ssize(net.rows), ValueNet::kWidth},
          std::span(net.rows.front().weights.data(), net.rows.size() * ValueNet::kWidth));
    for (std::size_t head = 0; head < net.heads.size(); ++head) {
        visit_layer(fmt::format("head{}.hidden", head), net.heads[head].hidden);
        visit_layer(fmt::format("head{}.output", head), net.heads[head].output);
    }
}

}  // namespace

ValueNet::Outputs ValueNet::forward(const ActiveInputs& inputs, int head) const {
    Outputs outputs;
    HWY_DYNAMIC_DISPATCH(value_forward)(rows.data(), heads[head], inputs, outputs.data());
    return outputs;
}

void ValueNet::store(TensorFile& file) const {
    for_each_tensor(
        *this, [&](const std::string& name, const TensorShape& shape, auto values) { file.put(name, shape, values); });
}

Status ValueNet::load(const TensorFile& file) {
    Status status;
    for_each_tensor(*this, [&](const std::string& name, const TensorShape& shape, auto values) {
        if (status) status = file.get(name, shape, values);
    });
    return status;
}

}  // namespace longbar
#endif
