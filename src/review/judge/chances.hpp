#pragma once

#include "core/rules.hpp"
#include "players/score_forecast.hpp"

namespace longbar {

// A forecast in the few figures that people are shown.
struct Chances {
    std::int64_t score_p10 = 0;
    std::int64_t score_p50 = 0;
    std::int64_t score_p90 = 0;
    double goal = 0;  // of the rules' goal, or without one of a max-out
    double top_out_soon = 0;

    bool operator==(const Chances&) const = default;
};

inline std::int64_t goal_of(const Rules& rules) { return rules.goal.value_or(kMaxoutScore); }

inline Chances chances_in(const ScoreForecast& forecast, const Rules& rules) {
    return {forecast.quantile(0.1), forecast.quantile(0.5), forecast.quantile(0.9), forecast.chance_of(goal_of(rules)),
            forecast.top_out_soon};
}

}  // namespace longbar
