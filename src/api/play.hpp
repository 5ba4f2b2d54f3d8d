#pragma once

#include "api/json_fwd.hpp"
#include "api/players.hpp"
#include "api/start_settings.hpp"
#include "arena/live_game.hpp"

namespace longbar::api {

// One game, to watch or to play.
struct PlayRequest {
    GameSettings game;
    StartSettings start;
    bool person = false;  // a person has the pad, and the player only advises
    bool race = false;

    Flags flags() { return game.flags() + start.flags(); }
};

Result<LiveSetup> setup_of(const PlayRequest& request, const Player* player);
Result<std::unique_ptr<LiveGame>> start_game(PlayRequest request, const Player& player, GameHooks hooks = {});

// Asked after each frame, or under other rules than the NES's each piece. False ends the game where it stands.
using Onlooker = std::function<bool(const LiveGame&)>;

// Lets the bot play until the game ends or is stopped.
GameResult play_out(LiveGame& game, Context& context, const Onlooker& onlooker = {});

Json json_of(const GameResult& result, RuleSet set);

}  // namespace longbar::api
