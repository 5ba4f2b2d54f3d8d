#include "people/strength.hpp"

#include <algorithm>
#include <cmath>

namespace longbar {

namespace {

constexpr double kLeastJudgement = 0.001;

// How a speed goes for a person.
struct Going {
    double hazard;  // of a top-out, for each line
    double yield;   // the share of a tetris's points that a line brings
};

Going going_at(int level, const Ability& ability, const StrengthFit& fit) {
    const auto [risk, by_slowness, by_slowness_squared, das_risk, reaction_risk, floor, judgement_weight,
                judgement_power, error_power, error_power_by_slowness, waste, waste_by_slowness, waste_by_errors,
                waste_by_judgement, das_waste, start_frames] = fit;
    const Timing& timing = timing_of(ability.region);
    const InputLimits& hands = ability.hands;
    const double rate = hands.das ? static_cast<double>(timing.second_frames) / timing.repeat_frames() : hands.tap_hz;
    const double rows_a_tap =
        (timing.second_frames / rate + start_frames) / gravity_at(level, {}, ability.region).frames;
    const double slowness = std::clamp(rows_a_tap, 0.6, 8.0) / 2 - 1;
    const double strain = std::max(slowness, 0.0);  // quicker hands than that are no safer
    const double judgement = std::max(ability.judgement, kLeastJudgement) / 0.02;
    const double errors =
        std::exp(floor) + hands.misdrops / 0.02 + std::exp(judgement_weight) * std::pow(judgement, judgement_power);
    const double reaction = std::min(hands.reaction_frames, 30) / 18.0;
    const double log_hazard = risk + (std::abs(by_slowness) + by_slowness_squared * strain) * strain +
                              (hands.das ? das_risk : 0) + reaction_risk * reaction +
                              error_power * std::exp(error_power_by_slowness * strain) * std::log(errors);
    const double log_waste = waste + waste_by_slowness * slowness + waste_by_errors * std::log(errors) +
                             waste_by_judgement * std::log1p(judgement) + (hands.das ? das_waste : 0);
    constexpr double kSinglesYield = 40.0 / 300;
    return {std::exp(log_hazard), kSinglesYield + (1 - kSinglesYield) / (1 + std::exp(log_waste))};
}

}  // namespace

// By `coach people 600 1 | coach fit`.
const StrengthFit kStrengthFit{-6.189, 0.871,  1.494,  0.177, 0.403, -2.287, -3.263, 2.128,
                               1.163,  -0.230, -2.089, 0.654, 0.095, 2.595,  0.010,  0.948};

double mean_score_of(const Ability& ability, const StrengthFit& fit) {
    constexpr int kLines = 10;
    constexpr double kHopeless = 1e-4;
    double score = 0;
    double alive = 1;
    int level = Rules{}.start_level;
    Going going = going_at(level, ability, fit);
    for (int lines = 0; lines < kCrashLines && alive > kHopeless; lines += kLines) {
        const double lost = -std::expm1(-going.hazard * kLines);
        score += alive * lost / going.hazard * going.yield * clear_points(4, level) / 4;
        alive *= 1 - lost;
        const int before = std::exchange(level, level_after(level, lines, kLines));
        if (gravity_at(level, {}, ability.region) != gravity_at(before, {}, ability.region))
            going = going_at(level, ability, fit);
    }
    return score;
}

// Each figure is moved by its standard error each way. In logarithms, the changes add up as independent errors do.
std::optional<Estimate> strength_of(const Ability& ability) {
    constexpr int kLeastMoves = 20;
    if (std::cmp_less(ability.moves, kLeastMoves)) return std::nullopt;
    constexpr double kFormulaError = 0.11;
    const double moves = static_cast<double>(ability.moves) + 1;
    const double middle = std::log(mean_score_of(ability));
    double variance = kFormulaError * kFormulaError;
    const auto vary = [&](auto change) {
        for (const int way : {-1, 1}) {
            Ability other = ability;
            change(other, way);
            variance += std::pow(std::log(mean_score_of(other)) - middle, 2) / 2;
        }
    };
    vary([&](Ability& other, int way) { other.judgement *= std::exp(way * 2.5 / std::sqrt(moves)); });
    vary([&](Ability& other, int way) {
        const double root = std::sqrt(other.hands.misdrops + 0.5 / moves) + way * 0.6 / std::sqrt(moves);
        other.hands.misdrops = std::pow(std::max(root, 0.0), 2);
    });
    if (ability.guessed_hands) {
        vary([&](Ability& other, int way) { other.hands.tap_hz = std::max(other.hands.tap_hz + 3 * way, 1); });
    }
    return Estimate{std::round(std::exp(middle)),
                    std::round(std::exp(middle) * std::min(2 * std::sqrt(variance), 1.0))};
}

PersonForecaster::PersonForecaster(const std::optional<Ability>& ability, const Player& mind) : mind_(&mind) {
    if (!ability) return;
    constexpr int kSteps = 8;
    constexpr double kMostMisdrops = 0.2;
    const double strength = mean_score_of(*ability);
    Situation start = first_situation({.limits = ability->hands, .region = ability->region});
    if (start.rules.limits.das) start.das_charge = start.rules.timing().full_charge;
    if (!mind.forecast(start)) return;
    const auto misdrops_at = [](double root) { return kMostMisdrops * root * root; };
    const auto mean_at = [&](double root) {
        start.rules.limits.misdrops = misdrops_at(root);
        return mind.forecast(start).value_or(ScoreForecast{}).mean();
    };
    double low = 0;
    double high = 1;
    for (int step = 0; step < kSteps; ++step) {
        const double middle = (low + high) / 2;
        (mean_at(middle) > strength ? low : high) = middle;
    }
    const double stronger = mean_at(low);
    const double weaker = mean_at(high);
    hands_ = ability->hands;
    hands_->misdrops = misdrops_at(low);
    weaker_misdrops_ = misdrops_at(high);
    if (stronger > weaker) weaker_share_ = std::clamp((stronger - strength) / (stronger - weaker), 0.0, 1.0);
}

std::optional<ScoreForecast> PersonForecaster::operator()(Situation situation) const {
    if (hands_) situation.rules.limits = *hands_;
    situation.rules.goal.reset();
    std::optional<ScoreForecast> stronger = mind_->forecast(situation);
    if (!stronger || weaker_share_ == 0) return stronger;
    situation.rules.limits.misdrops = weaker_misdrops_;
    return stronger->mixed_with(mind_->forecast(situation).value_or(*stronger), weaker_share_);
}

}  // namespace longbar
