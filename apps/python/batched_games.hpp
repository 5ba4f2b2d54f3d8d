#pragma once

#include "api/batch_player.hpp"
#include "positions.hpp"

namespace longbar::python {

// Adds a number for each move of the positions to the list.
using RateAll = std::function<void(Positions positions, std::vector<double>& ratings)>;

// Plays the games, `batch` at a time. `rate` is called on this thread, with at most that many positions.
void play_together(const api::SomeGames& games, std::size_t batch, Executor& executor, const RateAll& rate);

}  // namespace longbar::python
