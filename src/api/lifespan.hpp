#pragma once

#include "api/json_fwd.hpp"
#include "api/players.hpp"
#include "arena/lifespan/lifespan.hpp"

namespace longbar::api {

// The mean length of a player's games, where they are too long to play many.
struct LifespanRequest {
    GameSettings game{.defaults = default_rules(RuleSet::Research)};
    std::optional<double> seconds;
    std::optional<std::int64_t> repeats;
    int copies = LifespanSettings{}.copies;
    bool whole_games = false;
    std::optional<std::int64_t> deaths;
    Checkpointing checkpointing;

    Flags flags();
    Status check_usage() const;
};

struct LifespanResult {
    std::string player;
    Rules rules;
    bool whole_games = false;
    MeanLines lines;
    std::int64_t repeats = 0;
    std::int64_t deaths = 0;
    std::int64_t pieces = 0;
    double seconds = 0;
    bool leads = true;  // of the ranks of a cluster, one alone reports
};

Result<LifespanResult> lifespan(LifespanRequest request, const NamedPlayer& named, Context& context);

// For people: "50.3 million lines (95% interval 46 million to 55 million)", and "3,000,000 pieces, 12 repeats".
std::string describe(const MeanLines& lines);
std::string work_of(const LifespanResult& result);

Json json_of(const LifespanResult& result);

}  // namespace longbar::api
