#pragma once

#include "jobs/emulate/emulated_games.hpp"

namespace longbar::cli {

// Prints how a game of the original ended, unless JSON is wanted.
jobs::OnGame game_printer(bool json);

// The JSON, or the totals of several games.
void print_totals(const jobs::EmulatedGames& played, bool json);

}  // namespace longbar::cli
