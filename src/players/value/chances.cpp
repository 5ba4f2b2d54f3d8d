#include "players/value/chances.hpp"

#include <algorithm>
#include <cmath>

namespace longbar {

namespace {

constexpr double kNegligibleChance = 1e-6;

// A bad stretch runs on into the next window, so their burns vary more together than each does alone.
constexpr double kCarryOver = 1.1;

// The games that have lasted so far.
struct Survivors {
    double chance = 1;
    double ideal = 0;  // the score that tetrises alone would have given
    double burnt = 0;
    double variance = 0;

    double mean() const { return ideal - burnt; }

    // Burns add up to about a gamma distribution, whose third cumulant is 2 x variance^2 / mean.
    ScoreForecast::Way way(double share, double more_points, double more_variance) const {
        const double all = std::max(variance + more_variance, 1.0);
        const double deviation = std::sqrt(all);
        const double skew = burnt > 0 ? 2 * variance * variance / burnt / (all * deviation) : 0;
        return {chance * share, mean() + more_points, deviation, std::min(skew, 2.0)};
    }
};

// With `enough`, it stops once the games that last are sure to have that score.
ScoreForecast forecast_until(const ValueNet& forecaster, Windows& windows, const Situation& root,
                             std::optional<Loss> goal_bonus, std::optional<double> enough) {
    if (!windows.has_moves()) {
        ScoreForecast lost = ScoreForecast::certain(root.score);
        lost.top_out_soon = 1;
        return lost;
    }
    ScoreForecast forecast{.least = root.score};
    Survivors alive{.ideal = static_cast<double>(root.score)};
    for (int first = 0; first < windows.lines() && alive.chance > kNegligibleChance; first += Window::kLines) {
        if (enough && alive.mean() - 6 * std::sqrt(alive.variance) > *enough) break;
        const bool chasing = first == 0 || alive.mean() < static_cast<double>(root.rules.goal.value_or(0));
        const Window window = windows.at(first, chasing ? goal_bonus : std::nullopt);
        const auto answers = window.answers(forecaster);
        for (int band = 0; band < Window::kBands; ++band) {
            const double width = (Window::kEdges[band + 1] - Window::kEdges[band]) * window.ideal;
            const double middle = band == 0 ? -10 : Window::kEdges[band] * window.ideal + width / 2;
            if (alive.chance * answers[band] < kNegligibleChance) continue;
            forecast.ways.push_back(alive.way(answers[band], middle, width * width / 8));
            alive.chance *= 1 - answers[band];
        }
        if (first == 0) forecast.top_out_soon = std::min(answers[Window::kSoon], 1 - alive.chance);
        alive.ideal += window.ideal;
        alive.burnt += answers[Window::kBurnt] * window.ideal;
        alive.variance += (first == 0 ? 1 : kCarryOver) * answers[Window::kVariance] / 4 * window.ideal * window.ideal;
    }
    forecast.ways.push_back(alive.way(1, 0, 0));
    // A clear is paid at the level after it, which may be one more than most of its rows count for.
    constexpr double kLevelSlack = 1.02;
    forecast.most = root.score +
                    static_cast<std::int64_t>((alive.ideal - static_cast<double>(root.score)) * kLevelSlack) -
                    burn_loss(windows.forced_burn()) / kLossPerPoint * (root.level + 1);
    return forecast;
}

}  // namespace

ScoreForecast forecast_of(const ValueNet& forecaster, Windows& windows, const Situation& root,
                          std::optional<Loss> goal_bonus) {
    return forecast_until(forecaster, windows, root, goal_bonus, std::nullopt);
}

// A higher bonus burns more, which shrinks the lead and so calls for a lower one. The search is for where they agree.
std::optional<Loss> bonus_for_goal(const ValueNet& forecaster, Windows& windows, const Situation& root) {
    if (!root.rules.goal || root.score >= *root.rules.goal) return std::nullopt;
    const std::int64_t goal = *root.rules.goal;
    const std::int64_t tetris = clear_points(4, root.level);
    // With the very least at stake, a bad stack is given up too soon to gain even a far goal.
    constexpr int kBoldest = 1;
    constexpr double kUsualLoss = 3;  // in tetrises: the part of a stake that a sound stack loses anyway
    int low = kBoldest;
    for (int high = value_input::kStakes.size() - 1; low < high;) {
        const int middle = (low + high + 1) / 2;
        const ScoreForecast forecast = forecast_until(forecaster, windows, root, bonus_of_stake(middle), goal + tetris);
        if (goal > forecast.most) return std::nullopt;
        const double chance = forecast.chance_of(goal);
        const double lost_with_a_tetris = chance - forecast.chance_of(goal + tetris);
        const double between = (value_input::kStakes[middle - 1] + value_input::kStakes[middle]) / 2.0;
        if (chance > (between - kUsualLoss) * lost_with_a_tetris) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    if (low == kBoldest && windows.own_bonus() < bonus_of_stake(low)) return std::nullopt;
    // Any bolder, and it loses more games than it speeds up.
    return std::max(bonus_of_stake(low), windows.own_bonus() / 2);
}

double wariness_for(Loss goal_bonus) {
    return std::clamp(std::sqrt(static_cast<double>(goal_bonus) / (8 * kTetrisLoss)), 1.0, 2.0);
}

}  // namespace longbar
