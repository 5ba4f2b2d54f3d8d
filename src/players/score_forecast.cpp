#include "players/score_forecast.hpp"

#include <algorithm>
#include <cmath>

namespace longbar {

namespace {

// The chance that a standard normal number is below z, to four places.
double normal_below(double z) {
    constexpr double kSure = 6;
    if (std::abs(z) > kSure) return z > 0 ? 1 : 0;
    return share_of_log_odds(z * (2.30485 + 0.101805 * z * z));
}

// By the normal power approximation.
double chance_above(const ScoreForecast::Way& way, double score) {
    const double z = (way.mean - score) / way.deviation;
    const double square = 9 + way.skew * (way.skew + 6 * z);
    return square <= 0 ? 0 : normal_below((way.skew + 6 * z) / (3 + std::sqrt(square)));
}

}  // namespace

double share_of_log_odds(double x) {
    const double power = std::clamp(-x, -60.0, 60.0);
    const double whole = std::floor(power);
    const double rest = power - whole;
    const double fraction = 1 + rest * (0.6930440 + rest * (0.2412826 + rest * (0.0522404 + rest * 0.0134330)));
    return 1 / (1 + std::ldexp(fraction, static_cast<int>(whole)));
}

double ScoreForecast::mean() const {
    double sum = 0;
    for (const Way& way : ways) sum += way.chance * way.mean;
    return sum;
}

double ScoreForecast::chance_of(std::int64_t score) const {
    if (score <= least) return 1;
    if (score > most) return 0;
    double sum = 0;
    for (const Way& way : ways) sum += way.chance * chance_above(way, static_cast<double>(score) - 0.5);
    return std::min(sum, 1.0);
}

std::int64_t ScoreForecast::quantile(double share) const {
    std::int64_t low = least;
    for (std::int64_t high = most; low < high;) {
        const std::int64_t middle = low + (high - low) / 2;
        if (1 - chance_of(middle + 1) >= share) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

ScoreForecast ScoreForecast::mixed_with(const ScoreForecast& other, double share) const {
    ScoreForecast mixed{ways, std::min(least, other.least), std::max(most, other.most),
                        top_out_soon + share * (other.top_out_soon - top_out_soon)};
    for (Way& way : mixed.ways) way.chance *= 1 - share;
    for (const Way& way : other.ways) mixed.ways.emplace_back(way).chance *= share;
    return mixed;
}

double ScoreForecast::chance_to_beat(const ScoreForecast& other) const {
    constexpr int kSteps = 64;
    const auto at_least_half = [](const ScoreForecast& game, std::int64_t score) {
        return (game.chance_of(score) + game.chance_of(score + 1)) / 2;
    };
    if (other.least == other.most) return at_least_half(*this, other.least);
    if (least == most) return 1 - at_least_half(other, least);
    // Both games' chances are taken at the same scores, which lie closest where either game is likeliest to end.
    struct Point {
        std::int64_t score;
        double ours;
        double theirs;
    };
    const auto point_at = [&](std::int64_t score) { return Point{score, chance_of(score), other.chance_of(score)}; };
    std::vector<std::pair<Point, Point>> spans{
        {point_at(std::min(least, other.least)), point_at(std::max(most, other.most) + 1)}};
    double sum = 0;
    while (!spans.empty()) {
        const auto [low, high] = spans.back();
        spans.pop_back();
        const double theirs = low.theirs - high.theirs;
        if (high.score - low.score > 1 && (low.ours - high.ours) * theirs > 1.0 / (kSteps * kSteps)) {
            const Point middle = point_at(low.score + (high.score - low.score) / 2);
            spans.insert(spans.end(), {{low, middle}, {middle, high}});
        } else {
            sum += theirs * (low.ours + high.ours) / 2;
        }
    }
    return std::clamp(sum, 0.0, 1.0);
}

}  // namespace longbar
