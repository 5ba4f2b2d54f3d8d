#include "train/value/marathon/scout_learner.hpp"

#include <cmath>

namespace longbar {

void ScoutLearner::learn(std::span<const ScoutSample> samples, float rate) {
    constexpr float kLeastSlope = 1e-3F;
    for (const ScoutSample& sample : samples) {
        Views views;
        view_drops(sample.stack, sample.height, sample.piece, views);
        const auto count = static_cast<int>(drops_of(sample.piece).size());
        std::array<float, kMaxDrops> odds{};
        const auto sum_of = [&](int drop) {
            float sum = 0;
            for (const Views::Lanes& group : views.inputs) sum += weights[group[drop]];
            return sum;
        };
        const float best = sum_of(sample.best);
        float total = 0;
        for (int drop = 0; drop < count; ++drop) {
            if (views.room[drop] >= 0) total += odds[drop] = std::exp(std::clamp(sum_of(drop) - best, -40.0F, 40.0F));
        }
        for (int drop = 0; drop < count; ++drop) {
            const float slope = odds[drop] / total - (drop == sample.best ? 1.0F : 0.0F);
            if (std::abs(slope) < kLeastSlope) continue;
            for (const Views::Lanes& group : views.inputs) weights[group[drop]] -= rate * slope;
        }
    }
}

void ScoutLearner::quantize(MarathonModel& model) const {
    std::ranges::transform(weights, model.scout.begin(), [](float weight) {
        return static_cast<std::int16_t>(std::clamp(weight, -127.0F, 127.0F) * MarathonModel::kScoutUnit);
    });
}

}  // namespace longbar
