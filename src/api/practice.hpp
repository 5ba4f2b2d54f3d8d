#pragma once

#include "api/play.hpp"
#include "api/rate.hpp"
#include "practice/play/practice_game.hpp"
#include "practice/play/race.hpp"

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

// An opponent needs the champion as `player`. A person needs no player.
Result<std::unique_ptr<PracticeGame>> start_practice(PracticeRequest request, const Player* player);

// A person's chance against an opponent's game, or the champion's. It must not outlive that game.
class RaceOdds {
public:
    // A person of unknown strength is taken for the opponent's equal.
    RaceOdds(const PracticeGame& rival, std::optional<double> strength) : rival_(&rival), strength_(strength) {}

    // `person` has their position, their score and, if known, their taps. Nothing against a bot that cannot tell.
    Result<std::optional<double>> chance_of(RateRequest person, bool over);

private:
    const PracticeGame* rival_;
    std::optional<double> strength_;
    std::optional<RaceCaller> caller_;
};

// The readings of a person's tools.
Json hands_of(const PracticeGame& game);

Json json_of(const Opponent& opponent);

}  // namespace longbar::api
