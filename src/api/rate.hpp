#pragma once

#include "api/game_settings.hpp"
#include "api/json_fwd.hpp"
#include "nes/console.hpp"
#include "players/linear/explain.hpp"
#include "players/ranking.hpp"

namespace longbar::api {

// Every move of one position, as a player rates it.
struct RateRequest {
    GameSettings game;
    std::string board;
    std::string piece;
    std::string next;
    std::optional<std::int64_t> lines;
    int charge = kFullCharge;
    bool explain = false;

    Flags flags();
};

struct RatedMoves {
    struct Entry {
        RatedMove rated;
        double shown_rating = 0;
        Explanation explanation;  // if asked for
    };

    std::string player;
    Situation situation;
    std::vector<Entry> moves;  // the best first
};

Result<RatedMoves> rate(RateRequest request, const NamedPlayer& judge);
RatedMoves rate(const Situation& situation, const NamedPlayer& judge, bool explained = false);

Json json_of(const RatedMoves& rated);

}  // namespace longbar::api
