#pragma once

#include "api/play.hpp"
#include "practice/play/opponents.hpp"
#include "practice/play/practice_game.hpp"

namespace longbar::api {

// One side of a game in the practice room.
struct PracticeRequest {
    PlayRequest play;
    std::string opponent;  // plays in the bot's place, with the bot as their mind
    std::string exercise;
    std::string pieces;
    bool practice = false;

    Flags flags();
};

// An opponent needs the champion as `player`, opened as a judge. A person needs no player.
Result<std::unique_ptr<PracticeGame>> start_practice(PracticeRequest request, const Player* player);

// The readings of a person's tools.
Json hands_of(const PracticeGame& game);

Json json_of(const Opponent& opponent);

}  // namespace longbar::api
