#include "train/value/learner.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "players/marathon/model.hpp"
#include "players/value/stage.hpp"
#include "train/adam.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "train/value/learner.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace longbar::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int kWidth = ValueLearner::kWidth;
constexpr int kHeadWidth = ValueLearner::kHeadWidth;
constexpr hn::CappedTag<float, 16> kTag;

template <int Count>
HWY_INLINE float dot(const float* left, const float* right) {
    auto sum = hn::Zero(kTag);
    HWY_UNROLL(16)
    for (std::size_t i = 0; i < Count; i += hn::Lanes(kTag))
        sum = hn::MulAdd(hn::Load(kTag, left + i), hn::Load(kTag, right + i), sum);
    return hn::GetLane(hn::SumOfLanes(kTag, sum));
}

template <int Count>
HWY_INLINE void add_scaled(float* HWY_RESTRICT sum, float scale, const float* HWY_RESTRICT values) {
    HWY_UNROLL(16)
    for (std::size_t i = 0; i < Count; i += hn::Lanes(kTag)) {
        hn::Store(hn::MulAdd(hn::Set(kTag, scale), hn::Load(kTag, values + i), hn::Load(kTag, sum + i)), kTag, sum + i);
    }
}

// The integer network saturates. A learner that did not would fit values that self-play never sees.
constexpr float kMostActivation = 1 << (15 - ValueNet::kActivationBits);
constexpr float kPushBack = 0.05F;  // the gradient of a unit that is at its limit

struct Miss {
    float slope;  // of the loss, against the output
    float error;
};

Miss miss_of(const ValueSample& sample, float output, Lesson lesson) {
    const float odds_against = std::exp2(std::clamp(sample.stake_log - output, -20.0F, 20.0F));
    if (lesson == Lesson::Chances) {
        const float too_high = 1 / (1 + odds_against) - sample.share;  // the gradient of the cross-entropy
        return {4 * too_high, std::abs(too_high)};
    }
    // The gradient of the gamma deviance: errors count in proportion, yet the fit is to the mean, not the median.
    // At a deadly speed they also count in proportion to what the loss leaves of the stake, which is all there is to
    // play for. Under the first pair of such heads, that is often a single.
    const float ratio = sample.share * (1 + odds_against);
    const int deadly_head = sample.head % kTableHeads - kFirstHardHead;
    const float least_left = deadly_head < 2 ? 1.0F / 2048 : 1.0F / 256;
    const float left = deadly_head < 0 ? 1 : odds_against / (1 + odds_against) + least_left;
    return {std::clamp((1 - ratio) / left, -3.0F, 3.0F), std::abs(std::log2(ratio))};
}

using HeadUnits = std::array<float, kHeadWidth>;

HWY_INLINE float output_of(const ValueLearner::Head& head, int output, const HeadUnits& units) {
    return head.weights.output_biases[output] +
           dot<kHeadWidth>(&head.weights.output[output * kHeadWidth], units.data());
}

HWY_INLINE void pass_back(ValueLearner::Head& head, int output, float slope, const HeadUnits& units,
                          HeadUnits& unit_slopes) {
    head.gradient.output_biases[output] += slope;
    add_scaled<kHeadWidth>(&head.gradient.output[output * kHeadWidth], slope, units.data());
    add_scaled<kHeadWidth>(unit_slopes.data(), slope, &head.weights.output[output * kHeadWidth]);
}

// Adds the output layer's gradient to the head's, and that of the units under it to `unit_slopes`. Returns the error.
float fit_outputs(const ValueSample& sample, Lesson lesson, ValueLearner::Head& head, const HeadUnits& units,
                  HeadUnits& unit_slopes) {
    const auto [slope, error] = miss_of(sample, output_of(head, sample.output, units), lesson);
    pass_back(head, sample.output, slope, units, unit_slopes);
    return error;
}

// Huber's loss, on the logarithm of the risk of all pieces together, which is what play goes by, and more lightly on
// that of each piece, which has more to teach.
float fit_outputs(const RiskSample& sample, Lesson /*lesson*/, ValueLearner::Head& head, const HeadUnits& units,
                  HeadUnits& unit_slopes) {
    constexpr float kKnee = 0.5F;
    constexpr float kEachPiece = 0.08F;
    PerPiece<float> logs;
    PerPiece<float> risks;
    float predicted = 0;
    float found = 0;
    for (int piece = 0; piece < kPieceCount; ++piece) {
        logs[piece] = output_of(head, piece, units) + kFirstLogRisk;
        predicted += risks[piece] = std::exp2(std::clamp(logs[piece], -60.0F, 20.0F));
        found += std::exp2(sample.log_risks[piece]);
    }
    const float too_high = std::log2(predicted / found);
    const float together = std::clamp(too_high, -kKnee, kKnee) / predicted;
    for (int piece = 0; piece < kPieceCount; ++piece) {
        const float alone = std::clamp(logs[piece] - sample.log_risks[piece], -kKnee, kKnee);
        pass_back(head, piece, together * risks[piece] + kEachPiece * alone, units, unit_slopes);
    }
    return std::abs(too_high);
}

struct SampleResult {
    float error;
    float row_gradient_square;  // the mean over the row
};

HWY_INLINE void prefetch(const ValueLearner::Row& row) {
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < kWidth; i += 64 / sizeof(float)) hwy::Prefetch(row.weights.data() + i);
}

// Forward and backward for one sample. The head's gradient is added up; the rows move at once.
// Meanwhile the rows of the `next` inputs come into the cache.
template <class Sample>
void learn_sample(const Sample& sample, const ActiveInputs& next, Lesson lesson, ValueLearner::Row* rows,
                  const float* row_rates, ValueLearner::Head& head, SampleResult& result) {
    alignas(64) std::array<float, kWidth> first{};
    alignas(64) HeadUnits second;
    for (const int input : sample.inputs.span()) add_scaled<kWidth>(first.data(), 1, rows[input].weights.data());
    for (std::size_t i = 0; i < kWidth; i += hn::Lanes(kTag)) {
        hn::Store(hn::Clamp(hn::Load(kTag, first.data() + i), hn::Zero(kTag), hn::Set(kTag, kMostActivation)), kTag,
                  first.data() + i);
    }
    const ValueLearner::HeadWeights& weights = head.weights;
    for (int unit = 0; unit < kHeadWidth; ++unit) {
        if (unit < static_cast<int>(next.count)) prefetch(rows[next.indices[unit]]);
        second[unit] =
            std::clamp(weights.hidden_biases[unit] + dot<kWidth>(&weights.hidden[unit * kWidth], first.data()), 0.0F,
                       kMostActivation);
    }
    alignas(64) HeadUnits slopes_of_second{};
    result.error = fit_outputs(sample, lesson, head, second, slopes_of_second);

    alignas(64) std::array<float, kWidth> back{};
    std::uint32_t active = 0;
    for (int unit = 0; unit < kHeadWidth; ++unit) active |= static_cast<std::uint32_t>(second[unit] > 0) << unit;
    for (; active != 0; active &= active - 1) {
        const int unit = std::countr_zero(active);
        const float unit_slope = second[unit] < kMostActivation ? slopes_of_second[unit] : kPushBack;
        head.gradient.hidden_biases[unit] += unit_slope;
        add_scaled<kWidth>(&head.gradient.hidden[unit * kWidth], unit_slope, first.data());
        add_scaled<kWidth>(back.data(), unit_slope, &weights.hidden[unit * kWidth]);
    }
    for (std::size_t i = 0; i < kWidth; i += hn::Lanes(kTag)) {
        const auto units = hn::Load(kTag, first.data() + i);
        const auto slopes = hn::IfThenElse(hn::Lt(units, hn::Set(kTag, kMostActivation)),
                                           hn::Load(kTag, back.data() + i), hn::Set(kTag, kPushBack));
        hn::Store(hn::IfThenElseZero(hn::Gt(units, hn::Zero(kTag)), slopes), kTag, back.data() + i);
    }
    result.row_gradient_square = dot<kWidth>(back.data(), back.data()) / kWidth;
    for (const int input : sample.inputs.span()) {
        if (row_rates[input] != 0) add_scaled<kWidth>(rows[input].weights.data(), -row_rates[input], back.data());
    }
}

void step_head(ValueLearner::Head& head, float rate) {
    constexpr std::size_t kCount = sizeof(ValueLearner::HeadWeights) / sizeof(float);
    constexpr Adam kAdam{.variance_kept = 0.995F, .epsilon = 1e-3F, .largest_weight = 7.9F};  // what the integers hold
    const auto floats = [](ValueLearner::HeadWeights& weights) { return reinterpret_cast<float*>(&weights); };
    kAdam.step({{floats(head.weights), kCount}, floats(head.gradient), floats(head.momentum), floats(head.variance)},
               rate);
    head.gradient = {};
    // Hopeless speeds push these up without end. The values then grow noisy, and the best of them is only luck.
    constexpr float kLargestOutputWeight = 1;
    for (float& weight : head.weights.output) weight = std::clamp(weight, -kLargestOutputWeight, kLargestOutputWeight);
}

bool quantize_rows(const ValueLearner::Row* rows, std::size_t count, ValueNet::Row* quantized) {
    const hn::Rebind<std::int16_t, decltype(kTag)> narrow;
    auto sum = hn::Zero(kTag);
    for (std::size_t row = 0; row < count; ++row) {
        for (std::size_t i = 0; i < kWidth; i += hn::Lanes(kTag)) {
            const auto weights = hn::Load(kTag, rows[row].weights.data() + i);
            const auto scaled = hn::NearestInt(hn::Mul(weights, hn::Set(kTag, 1 << ValueNet::kActivationBits)));
            hn::Store(hn::DemoteTo(narrow, scaled), narrow, quantized[row].weights.data() + i);
            sum = hn::Add(sum, weights);
        }
    }
    return std::isfinite(hn::GetLane(hn::SumOfLanes(kTag, sum)));
}

template <class Sample>
double learn_all(std::span<const Sample> samples, Lesson lesson, float rate, std::span<ValueLearner::Row> rows,
                 std::span<float> row_variances, std::span<ValueLearner::Head> heads) {
    constexpr int kBatch = 256;
    constexpr float kRowBoost = 3;
    constexpr float kLeastVariance = 1e-6F;  // or a rare row would learn each of its samples by heart
    // Adam would move a row by rate * (sum of a batch's gradients) / (their spread). This is one sample's part of that.
    // An outcome is mostly luck, so the forecaster's rare rows learn hardly faster than its common ones.
    const float least_variance = kLeastVariance + (lesson == Lesson::Chances ? std::ranges::max(row_variances) / 8 : 0);
    std::vector<float> row_rates(rows.size());
    std::ranges::transform(row_variances, row_rates.begin(), [&](float variance) {
        return kRowBoost * rate / std::sqrt(kBatch * (variance + least_variance));
    });
    const int kept_rows = lesson == Lesson::Slips  ? kFirstSlipRow
                          : lesson == Lesson::Hard ? value_input::kCharge.end()
                                                   : 0;
    const int kept_heads = lesson == Lesson::Slips ? kTableHeads : lesson == Lesson::Hard ? kEasyHeads : 0;
    std::fill_n(row_rates.begin(), kept_rows, 0);
    const auto step = [&](int head) { step_head(heads[head], head < kept_heads ? 0 : rate); };
    std::vector<float> squares(rows.size());
    std::vector<int> pending(heads.size());
    double errors = 0;
    for (const Sample& sample : samples) {
        SampleResult result{};
        const Sample& next = &sample == &samples.back() ? sample : (&sample)[1];
        learn_sample(sample, next.inputs, lesson, rows.data(), row_rates.data(), heads[sample.head], result);
        errors += result.error;
        for (const int input : sample.inputs.span()) squares[input] += result.row_gradient_square;
        if (++pending[sample.head] % kBatch == 0) step(sample.head);
    }
    for (std::size_t head = 0; head < heads.size(); ++head) {
        if (pending[head] > 0 && pending[head] < kBatch) step(static_cast<int>(head));
    }
    const auto count = static_cast<float>(samples.size());
    for (std::size_t row = 0; row < rows.size(); ++row)
        row_variances[row] += 0.05F * (squares[row] / count + 1e-12F - row_variances[row]);
    return errors / count;
}

double learn_samples(std::span<const ValueSample> samples, Lesson lesson, float rate, std::span<ValueLearner::Row> rows,
                     std::span<float> row_variances, std::span<ValueLearner::Head> heads) {
    return learn_all(samples, lesson, rate, rows, row_variances, heads);
}

// As in the champion's first lesson, every weight learns.
double learn_risks(std::span<const RiskSample> samples, float rate, std::span<ValueLearner::Row> rows,
                   std::span<float> row_variances, std::span<ValueLearner::Head> heads) {
    return learn_all(samples, Lesson::Easy, rate, rows, row_variances, heads);
}

}  // namespace longbar::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace longbar {

HWY_EXPORT(learn_samples);
HWY_EXPORT(learn_risks);
HWY_EXPORT(quantize_rows);

namespace {

template <class Item>
auto floats_of(Item& items) {
    using Float = std::conditional_t<std::is_const_v<Item>, const float, float>;
    return std::span(reinterpret_cast<Float*>(items.data()), items.size() * sizeof(items[0]) / sizeof(float));
}

template <int Inputs, int Outputs>
void quantize_layer(const float* weights, const float* biases, ValueNet::Layer<Inputs, Outputs>& layer) {
    for (int output = 0; output < Outputs; ++output) {
        layer.biases[output] = static_cast<std::int32_t>(std::lrint(biases[output] * (1 << ValueNet::kOutputBits)));
        for (int input = 0; input < Inputs; ++input) {
            layer.weights[layer.place(input, output)] =
                static_cast<std::int16_t>(std::lrint(weights[output * Inputs + input] * (1 << ValueNet::kWeightBits)));
        }
    }
}

template <int Inputs, int Outputs>
void take_layer(const ValueNet::Layer<Inputs, Outputs>& layer, float* weights, float* biases) {
    for (int output = 0; output < Outputs; ++output) {
        biases[output] = static_cast<float>(layer.biases[output]) / (1 << ValueNet::kOutputBits);
        for (int input = 0; input < Inputs; ++input) {
            weights[output * Inputs + input] =
                static_cast<float>(layer.weights[layer.place(input, output)]) / (1 << ValueNet::kWeightBits);
        }
    }
}

}  // namespace

ValueLearner::ValueLearner(const ValueNet& shape, Random random)
    : rows_(shape.rows.size()), row_variances_(shape.rows.size(), 1e-4F), heads_(shape.heads.size()) {
    const auto scatter = [&](std::span<float> weights, double spread) {
        for (float& weight : weights) weight = static_cast<float>(spread * (2 * random.uniform() - 1));
    };
    scatter(floats_of(rows_), 0.03);
    // The heads start alike, so that they first ask the same of the shared rows.
    Head& first = heads_.front();
    scatter(first.weights.hidden, 0.2);
    scatter(std::span(first.weights.output).first(kHeadWidth), 0.3);
    for (int place = kHeadWidth; place < kOutputs * kHeadWidth; ++place)
        first.weights.output[place] = first.weights.output[place % kHeadWidth];
    first.weights.hidden_biases.fill(0.1F);
    std::ranges::fill(std::span(reinterpret_cast<float*>(&first.variance), sizeof first.variance / sizeof(float)),
                      10.0F);
    std::fill(heads_.begin() + 1, heads_.end(), first);
}

void ValueLearner::take_weights(const ValueNet& net) {
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        std::ranges::transform(net.rows[row].weights, rows_[row].weights.begin(),
                               [](float weight) { return weight / (1 << ValueNet::kActivationBits); });
    }
    for (std::size_t head = 0; head < heads_.size(); ++head) {
        HeadWeights& weights = heads_[head].weights;
        take_layer(net.heads[head].hidden, weights.hidden.data(), weights.hidden_biases.data());
        take_layer(net.heads[head].output, weights.output.data(), weights.output_biases.data());
    }
}

double ValueLearner::learn(std::span<const ValueSample> samples, float rate, Lesson lesson) {
    return HWY_DYNAMIC_DISPATCH(learn_samples)(samples, lesson, rate, rows_, row_variances_, heads_);
}

double ValueLearner::learn(std::span<const RiskSample> samples, float rate) {
    return HWY_DYNAMIC_DISPATCH(learn_risks)(samples, rate, rows_, row_variances_, heads_);
}

bool ValueLearner::quantize(ValueNet& net) const {
    for (std::size_t head = 0; head < heads_.size(); ++head) {
        const HeadWeights& weights = heads_[head].weights;
        quantize_layer(weights.hidden.data(), weights.hidden_biases.data(), net.heads[head].hidden);
        quantize_layer(weights.output.data(), weights.output_biases.data(), net.heads[head].output);
    }
    return HWY_DYNAMIC_DISPATCH(quantize_rows)(rows_.data(), rows_.size(), net.rows.data());
}

void ValueLearner::store(TensorFile& file) const {
    const auto put = [&](const char* name, std::span<const float> values) {
        file.put(name, {std::ssize(values)}, values);
    };
    put("rows", floats_of(rows_));
    put("row_variances", row_variances_);
    put("heads", floats_of(heads_));
}

Status ValueLearner::load(const TensorFile& file) {
    const auto get = [&](const char* name, std::span<float> values) {
        return file.get(name, {std::ssize(values)}, values);
    };
    LONGBAR_CHECK(get("rows", floats_of(rows_)));
    LONGBAR_CHECK(get("row_variances", row_variances_));
    return get("heads", floats_of(heads_));
}

}  // namespace longbar
#endif
