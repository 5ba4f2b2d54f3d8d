#pragma once

#include <functional>
#include <string>

#include "arena/game.hpp"
#include "command.hpp"
#include "screen/scene.hpp"

namespace longbar::cli {

// One game, and who looks on.
struct Showing {
    std::string title;
    Rules rules;
    std::uint64_t seed = 1;
    bool live = false;  // draw it on the terminal; otherwise it runs flat out
    double speed = 1;   // times real time; 0 is flat out
    bool stop_at_maxout = false;

    std::function<void(const Turn&)> on_turn;
    std::function<void(const Console&)> on_frame;  // under NES rules: before the first frame, and after each
};

// Plays until the game ends or the user stops it.
GameResult watch_game(const Player& player, const Showing& showing);

Json result_json(const GameResult& result, RuleSet set);
std::string summary_of(const GameResult& result, RuleSet set);

}  // namespace longbar::cli
