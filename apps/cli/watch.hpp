#pragma once

#include <string>

#include "api/play.hpp"

namespace longbar::cli {

// How a game is shown.
struct Watching {
    std::string title;
    bool live = false;  // draw it on the terminal; otherwise it runs flat out
    double speed = 1;   // times real time; 0 is flat out
    bool stop_at_maxout = false;
};

// Plays until the game ends or the user stops it.
GameResult watch_game(LiveGame& game, const Watching& watching);

std::string summary_of(const GameResult& result, RuleSet set);

}  // namespace longbar::cli
