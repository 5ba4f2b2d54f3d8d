#pragma once

#include "emulator/rom_game.hpp"
#include "jobs/emulate/emulated_games.hpp"

namespace longbar::jobs {

// Games of the original in the built-in emulator, each from power-on.
struct RomRequest {
    std::string image;
    OriginalSettings original;
    int games = 1;
    std::string trace;
    std::string video;
    std::string load_state;
    std::string save_state;
    std::string core;

    api::Flags flags();
};

// One of those games, for a front end to run at its own pace.
struct RomShow {
    const Emulator& emulator;
    const Driver& driver;
    std::vector<std::string> notes;  // the player and the rules
    std::function<bool()> step;      // runs a frame; false once the game is over or the context stops
};

struct RomHooks {
    // Steps the game to its end. To return before that stops the whole run. Without it, games run flat out.
    std::function<Status(const RomShow&)> show;
    OnGame on_game;
};

Result<EmulatedGames> rom(RomRequest request, Context& context, const RomHooks& hooks = {});

}  // namespace longbar::jobs
