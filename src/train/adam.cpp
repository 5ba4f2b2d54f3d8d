#include "train/adam.hpp"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "train/adam.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace longbar::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

struct AdamScales {
    float step;
    float variance;
    float weight;
};

template <class Tag>
HWY_INLINE void adam_lanes(Tag tag, const Adam& adam, Adam::Arrays arrays, AdamScales scales, std::size_t at) {
    // A trace of gradient keeps the averages of unused weights from sinking into slow denormal numbers.
    const auto gradient = hn::Add(hn::LoadU(tag, arrays.gradients + at), hn::Set(tag, 1e-14F));
    auto momentum = hn::LoadU(tag, arrays.momentum + at);
    auto variance = hn::LoadU(tag, arrays.variance + at);
    momentum = hn::MulAdd(hn::Set(tag, 1 - adam.momentum_kept), hn::Sub(gradient, momentum), momentum);
    variance = hn::MulAdd(hn::Set(tag, 1 - adam.variance_kept), hn::MulSub(gradient, gradient, variance), variance);
    const auto spread = hn::Add(hn::Sqrt(hn::Mul(variance, hn::Set(tag, scales.variance))), hn::Set(tag, adam.epsilon));
    const auto kept = hn::Mul(hn::LoadU(tag, arrays.weights.data() + at), hn::Set(tag, scales.weight));
    const auto weight = hn::NegMulAdd(hn::Set(tag, scales.step), hn::Div(momentum, spread), kept);
    // Not Clamp, which may turn a weight that is no number into one, and so hide it.
    const auto largest = hn::Set(tag, adam.largest_weight);
    hn::StoreU(hn::IfThenElse(hn::Gt(hn::Abs(weight), largest), hn::CopySign(largest, weight), weight), tag,
               arrays.weights.data() + at);
    hn::StoreU(momentum, tag, arrays.momentum + at);
    hn::StoreU(variance, tag, arrays.variance + at);
}

void adam_step(const Adam& adam, Adam::Arrays arrays, float step, float variance, float weight) {
    const hn::ScalableTag<float> tag;
    const AdamScales scales{step, variance, weight};
    std::size_t at = 0;
    for (; at + hn::Lanes(tag) <= arrays.weights.size(); at += hn::Lanes(tag))
        adam_lanes(tag, adam, arrays, scales, at);
    for (; at < arrays.weights.size(); ++at) adam_lanes(hn::CappedTag<float, 1>{}, adam, arrays, scales, at);
}

}  // namespace longbar::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace longbar {

HWY_EXPORT(adam_step);

void Adam::step(Arrays arrays, float rate, std::int64_t count) const {
    const auto correction = [&](double kept) {
        return count == 0 ? 1 : static_cast<float>(1 / (1 - std::pow(kept, static_cast<double>(count))));
    };
    HWY_DYNAMIC_DISPATCH(adam_step)(*this, arrays, rate * correction(momentum_kept), correction(variance_kept),
                                    1 - rate * decay);
}

}  // namespace longbar
#endif
