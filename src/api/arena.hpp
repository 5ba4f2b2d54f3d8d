#pragma once

#include "api/json_fwd.hpp"
#include "api/players.hpp"
#include "api/start_settings.hpp"
#include "arena/arena.hpp"

namespace longbar::api {

// Many games of one player, or of several on the same pieces.
struct ArenaRequest {
    GameSettings game;
    StartSettings start;
    int games = 100;
    bool gym_seeds = false;
    bool console = false;
    Checkpointing checkpointing;

    Flags flags();
    Status check_usage() const { return checkpointing.check_usage(); }
};

struct ArenaResult {
    struct Entry {
        std::string player;
        SeriesResult series;
        double seconds = 0;
    };

    Series series;
    std::vector<Entry> entries;
    bool leads = true;  // of the ranks of a cluster, one alone reports
};

// The first `recorded_turns` placements are recorded.
Result<ArenaResult> arena(ArenaRequest request, std::span<const NamedPlayer> players, Context& context,
                          std::int64_t recorded_turns = 0);

// The recorded games of all players, each named after who played it.
std::vector<GameRecord> take_records(ArenaResult& result);

// For people: the rules, and the start if it is not the usual one.
std::string describe(const Series& series);

// A row for each game.
std::string format_games_csv(const ArenaResult& result);

Json json_of(const ArenaResult& result);

}  // namespace longbar::api
