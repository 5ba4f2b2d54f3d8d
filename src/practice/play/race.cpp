#include "practice/play/race.hpp"

#include <cmath>

namespace longbar {

Ability ability_of_strength(const InputLimits& hands, double strength) {
    constexpr int kSteps = 16;
    constexpr double kJudgementForEachMisdrop = 3;
    Ability ability{hands};
    double sharp = 0.001;
    double dull = 0.5;
    for (int step = 0; step < kSteps; ++step) {
        ability.judgement = std::sqrt(sharp * dull);
        ability.hands.misdrops = ability.judgement / kJudgementForEachMisdrop;
        (mean_score_of(ability) > strength ? sharp : dull) = ability.judgement;
    }
    return ability;
}

std::optional<double> RaceCaller::chance(const Racer& first, const Racer& second) const {
    const auto forecast = [](const Racer& racer, const PersonForecaster& forecaster) {
        return racer.over ? ScoreForecast::certain(racer.situation.score) : forecaster(racer.situation);
    };
    const std::int64_t lead = first.situation.score - second.situation.score;
    if ((lead > 0 && second.over) || (lead < 0 && first.over)) return lead > 0 ? 1 : 0;
    const std::optional<ScoreForecast> ours = forecast(first, forecasters_[0]);
    const std::optional<ScoreForecast> theirs = forecast(second, forecasters_[1]);
    return ours && theirs ? std::optional(ours->chance_to_beat(*theirs)) : std::nullopt;
}

}  // namespace longbar
