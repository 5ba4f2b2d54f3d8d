#include "practice/puzzles/glicko.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace longbar {

namespace {

constexpr double kQ = std::numbers::ln10 / 400;

// Glickman's g: a result against an unsure rating counts for less.
double trust_in(Glicko opponent) {
    const double scaled = kQ * opponent.deviation / std::numbers::pi;
    return 1 / std::sqrt(1 + 3 * scaled * scaled);
}

}  // namespace

double expected_score(double rating, Glicko opponent) {
    return 1 / (1 + std::exp(-kQ * trust_in(opponent) * (rating - opponent.rating)));
}

Glicko after_results(Glicko player, std::span<const GlickoResult> results) {
    double precision = 1 / (player.deviation * player.deviation);
    double surprise = 0;
    for (const auto& [opponent, score] : results) {
        const double trust = trust_in(opponent);
        const double expected = expected_score(player.rating, opponent);
        precision += kQ * kQ * trust * trust * expected * (1 - expected);
        surprise += trust * (score - expected);
    }
    return {player.rating + kQ * surprise / precision, 1 / std::sqrt(precision)};
}

Glicko after_rest(Glicko player, double seconds) {
    constexpr double kVarianceEachSecond = 110.0 / 86'400;
    const double variance = player.deviation * player.deviation + kVarianceEachSecond * std::max(seconds, 0.0);
    return {player.rating, std::min(std::sqrt(variance), Glicko::kUnknown)};
}

}  // namespace longbar
