#pragma once

#include "api/flags.hpp"
#include "core/rules.hpp"
#include "players/make_player.hpp"

namespace longbar::api {

// What sets up a game, in every request that has one. What is left out follows from `defaults` and the rule set.
struct GameSettings {
    Rules defaults;              // the request's own
    std::string default_player;  // likewise; empty for the strongest under the rules

    std::vector<std::string> players;
    std::string rule_set;
    std::optional<int> level;
    std::string taps;
    std::optional<int> reaction;
    bool quick_tap = false;
    bool plain_moves = false;
    bool no_preview = false;
    std::optional<std::int64_t> max_lines;
    std::optional<int> height;
    std::optional<int> killscreen;
    std::string region;
    std::optional<double> misdrops;
    std::optional<std::int64_t> goal;
    PlayerOptions search;
    std::uint64_t seed = 1;

    Flags flags();

    // The settings laid over `base`, or over the defaults of `rule_set` where that names another set.
    Result<Rules> rules_over(const Rules& base) const;
    Result<Rules> rules() const { return rules_over(defaults); }
};

}  // namespace longbar::api
