#pragma once

#include <optional>

#include "players/score_forecast.hpp"
#include "players/value/window.hpp"

namespace longbar {

// The final score, from the forecaster's answers for one window after another. The player has `goal_bonus` in place of
// its own until it has about reached the root's goal.
ScoreForecast forecast_of(const ValueNet& forecaster, Windows& windows, const Situation& root,
                          std::optional<Loss> goal_bonus);

// How much a top-out should cost a player who wants the root's goal. It loses the whole chance P of the goal, and a
// burnt point loses P's slope f, so it is worth P / f points: many when the goal is safe, and few when it is far.
// Nothing if the goal is reached or out of reach, or if usual play is bold enough.
std::optional<Loss> bonus_for_goal(const ValueNet& forecaster, Windows& windows, const Situation& root);

// A high bonus alone makes the stack only a little safer. Fearing more misdrops does the rest. Fearing fewer gains
// nothing.
double wariness_for(Loss goal_bonus);

}  // namespace longbar
