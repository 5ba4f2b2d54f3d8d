#pragma once

#include <memory>

#include "command.hpp"
#include "core/rules.hpp"
#include "players/player.hpp"

namespace longbar::cli {

struct NamedPlayer {
    std::string name;
    std::unique_ptr<Player> player;
    std::uint64_t file_checksum = 0;
};

// The flags that set up a game. What is left out follows from the rule set.
struct GameFlags {
    std::vector<std::string> players;
    std::string rule_set;
    std::optional<int> level;
    std::string taps;
    std::optional<int> reaction;
    bool no_preview = false;
    std::optional<std::int64_t> max_lines;
    std::optional<int> height;
    std::optional<int> killscreen;
    std::optional<int> search;
    bool search_alone = false;
    std::uint64_t seed = 1;

    Flags flags();

    // The same, with the help of a command that has a default player of its own and no line cap.
    Flags flags_for_emulators(std::string_view default_player);

    // The flags laid over `base`, or over the defaults of --rules where that names another set.
    Result<Rules> rules(const Rules& base = {}) const;

    // Those named by --player, or else the default one for the rules.
    Result<std::vector<NamedPlayer>> load_players(const Rules& rules) const;
    Result<NamedPlayer> load_one_player(const Rules& rules) const;
};

}  // namespace longbar::cli
