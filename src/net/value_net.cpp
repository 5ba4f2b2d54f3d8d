#include "net/value_net.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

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

// Adds the rows to `start_row`, and raises each sum to `least`.
HWY_INLINE void sum_rows(const ValueNet::Row& start_row, const ValueNet::Row* rows, const ActiveInputs& inputs,
                         std::int16_t least, std::int16_t* activations) {
    const Tag<std::int16_t, ValueNet::kWidth / 4> tag;
    const std::size_t lanes = hn::Lanes(tag);
    for (std::size_t start = 0; start < ValueNet::kWidth; start += 4 * lanes) {
        const std::int16_t* first = start_row.weights.data() + start;
        auto a = hn::Load(tag, first);
        auto b = hn::Load(tag, first + lanes);
        auto c = hn::Load(tag, first + 2 * lanes);
        auto d = hn::Load(tag, first + 3 * lanes);
        for (const std::uint16_t input : inputs.span()) {
            const std::int16_t* row = rows[input].weights.data() + start;
            a = hn::SaturatedAdd(a, hn::Load(tag, row));
            b = hn::SaturatedAdd(b, hn::Load(tag, row + lanes));
            c = hn::SaturatedAdd(c, hn::Load(tag, row + 2 * lanes));
            d = hn::SaturatedAdd(d, hn::Load(tag, row + 3 * lanes));
        }
        hn::Store(hn::Max(a, hn::Set(tag, least)), tag, activations + start);
        hn::Store(hn::Max(b, hn::Set(tag, least)), tag, activations + start + lanes);
        hn::Store(hn::Max(c, hn::Set(tag, least)), tag, activations + start + 2 * lanes);
        hn::Store(hn::Max(d, hn::Set(tag, least)), tag, activations + start + 3 * lanes);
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

void value_sum(const ValueNet::Row* rows, const ActiveInputs& inputs, ValueNet::Row& sum) {
    sum_rows({}, rows, inputs, hwy::LimitsMin<std::int16_t>(), sum.weights.data());
}

void value_forward(const ValueNet::Row& shared, const ValueNet::Row* rows, const ValueNet::Head& head,
                   const ActiveInputs& inputs, std::int32_t* outputs) {
    alignas(64) std::array<std::int16_t, ValueNet::kWidth> activations;
    alignas(64) std::array<std::int32_t, ValueNet::kHeadWidth> sums;
    sum_rows(shared, rows, inputs, 0, activations.data());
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

HWY_EXPORT(value_sum);
HWY_EXPORT(value_forward);

namespace {

constexpr int kWidth = ValueNet::kWidth;
constexpr int kZeroByte = 128;
constexpr int kCoarsestStep = 9;  // a row that would need more keeps all its bits
constexpr int kCoarsestLaterStep = 24;

template <class Rows>
auto weights_of(Rows& rows) {
    static_assert(sizeof(ValueNet::Row) == sizeof(ValueNet::Row::weights), "the rows form one array");
    using Weight = std::conditional_t<std::is_const_v<Rows>, const std::int16_t, std::int16_t>;
    return std::span(reinterpret_cast<Weight*>(rows.data()), rows.size() * kWidth);
}

// "input.step" has a number for each row: 0 if it is the next of "input.weight", and otherwise the factor of the
// next of "input.bytes".
void pack_rows(const std::vector<ValueNet::Row>& rows, std::size_t first_coarse_row, TensorFile& file) {
    std::vector<std::uint8_t> steps;
    std::vector<std::uint8_t> bytes;
    std::vector<ValueNet::Row> whole;
    for (const ValueNet::Row& row : rows) {
        const auto [least, most] = std::ranges::minmax(row.weights);
        const int largest = std::max(-least, +most);
        const int common =
            std::reduce(row.weights.begin(), row.weights.end(), 0, [](int a, int b) { return std::gcd(a, b); });
        const int coarsest = steps.size() < first_coarse_row ? kCoarsestStep : kCoarsestLaterStep;
        const bool exact = largest < kZeroByte * common && common <= coarsest;
        const int step = exact ? common : largest / (kZeroByte - 1) + 1;
        steps.push_back(step > coarsest ? 0 : step);
        if (steps.back() == 0) {
            whole.push_back(row);
            continue;
        }
        // Halves round up and down by turns, or even steps would raise every sum.
        for (int unit = 0; unit < kWidth; ++unit) {
            const int half = (step - static_cast<int>((steps.size() + unit) % 2)) / 2;
            bytes.push_back((row.weights[unit] + kZeroByte * step + half) / step);
        }
    }
    file.put<std::uint8_t>("input.step", {std::ssize(steps)}, steps);
    file.put<std::uint8_t>("input.bytes", {std::ssize(bytes) / kWidth, kWidth}, bytes);
    file.put("input.weight", {std::ssize(whole), kWidth}, weights_of(std::as_const(whole)));
}

Status load_packed(const TensorFile& file, std::vector<ValueNet::Row>& rows) {
    std::vector<std::uint8_t> steps(rows.size());
    LONGBAR_CHECK(file.get("input.step", {std::ssize(steps)}, std::span(steps)));
    std::vector<ValueNet::Row> whole(std::ranges::count(steps, 0));
    std::vector<std::uint8_t> bytes((rows.size() - whole.size()) * kWidth);
    LONGBAR_CHECK(file.get("input.weight", {std::ssize(whole), kWidth}, weights_of(whole)));
    LONGBAR_CHECK(file.get("input.bytes", {std::ssize(bytes) / kWidth, kWidth}, std::span(bytes)));
    auto next_whole = whole.begin();
    auto next_byte = bytes.begin();
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (steps[row] == 0) {
            rows[row] = *next_whole++;
        } else {
            for (std::int16_t& weight : rows[row].weights) weight = (*next_byte++ - kZeroByte) * steps[row];
        }
    }
    return {};
}

// Calls visit(name, shape, values) for each tensor of a net's heads, const or not.
template <class Net, class Visit>
void for_each_head_tensor(Net& net, std::string_view prefix, Visit visit) {
    const auto visit_layer = [&](const std::string& name, auto& layer) {
        const std::int64_t outputs = std::ssize(layer.biases);
        visit(name + ".weight", {std::ssize(layer.weights) / outputs / 2, outputs, 2},
              std::span(layer.weights.data(), layer.weights.size()));
        visit(name + ".bias", {outputs}, std::span(layer.biases.data(), layer.biases.size()));
    };
    for (std::size_t head = 0; head < net.heads.size(); ++head) {
        visit_layer(fmt::format("{}head{}.hidden", prefix, head), net.heads[head].hidden);
        visit_layer(fmt::format("{}head{}.output", prefix, head), net.heads[head].output);
    }
}

std::string rows_name(std::string_view prefix) { return fmt::format("{}input.weight", prefix); }

void store_heads(const ValueNet& net, TensorFile& file, std::string_view prefix) {
    for_each_head_tensor(net, prefix, [&](const std::string& name, const TensorShape& shape, auto values) {
        file.put(name, shape, values);
    });
}

}  // namespace

void ValueNet::sum_shared(const ActiveInputs& inputs, Setting& setting) const {
    HWY_DYNAMIC_DISPATCH(value_sum)(&rows[setting.first_row], inputs, setting.shared);
}

ValueNet::Outputs ValueNet::forward(const Setting& setting, const ActiveInputs& inputs) const {
    Outputs outputs;
    HWY_DYNAMIC_DISPATCH(value_forward)(setting.shared, &rows[setting.first_row], heads[setting.head], inputs,
                                        outputs.data());
    return outputs;
}

void ValueNet::store(TensorFile& file, std::string_view prefix) const {
    file.put(rows_name(prefix), {std::ssize(rows), kWidth}, weights_of(rows));
    store_heads(*this, file, prefix);
}

void ValueNet::store_packed(TensorFile& file, std::size_t first_coarse_row) const {
    pack_rows(rows, first_coarse_row, file);
    store_heads(*this, file, "");
}

bool ValueNet::is_in(const TensorFile& file, std::string_view prefix) {
    return file.tensors.contains(rows_name(prefix));
}

Status ValueNet::load(const TensorFile& file, std::string_view prefix) {
    Status status = prefix.empty() && file.tensors.contains("input.step")
                        ? load_packed(file, rows)
                        : file.get(rows_name(prefix), {std::ssize(rows), kWidth}, weights_of(rows));
    for_each_head_tensor(*this, prefix, [&](const std::string& name, const TensorShape& shape, auto values) {
        if (status) status = file.get(name, shape, values);
    });
    return status;
}

}  // namespace longbar
#endif
