#pragma once

#include <memory>
#include <span>

#include "api/flags.hpp"
#include "core/rules.hpp"
#include "players/make_player.hpp"

namespace longbar::api {

struct NamedPlayer {
    std::string name;
    std::unique_ptr<Player> player;
    std::uint64_t file_checksum = 0;
};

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
    PlayerOptions search;
    std::uint64_t seed = 1;

    Flags flags();

    // The settings laid over `base`, or over the defaults of `rule_set` where that names another set.
    Result<Rules> rules_over(const Rules& base) const;
    Result<Rules> rules() const { return rules_over(defaults); }
};

// Such a name goes on with a command, which is the player.
inline constexpr std::string_view kExecPrefix = "exec:";
inline bool is_exec_player(std::string_view name) { return name.starts_with(kExecPrefix); }

Result<NamedPlayer> open_player(std::string name, std::string_view file_bytes, const PlayerOptions& options = {});

Result<std::string> default_player_of(const GameSettings& game);

// Those that the settings name, or else the default one.
Result<std::vector<NamedPlayer>> load_players(const GameSettings& game, Context& context);
Result<NamedPlayer> load_one_player(const GameSettings& game, Context& context);

// What a run of these players is known by, but for the settings that its request adds.
RunIdentity identity_of(std::string command, std::span<const NamedPlayer> players, const GameSettings& game);

}  // namespace longbar::api
