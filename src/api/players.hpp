#pragma once

#include <memory>

#include "api/game_settings.hpp"

// Every request opens its players here.
namespace longbar::api {

struct NamedPlayer {
    std::string name;
    std::unique_ptr<Player> player;
    std::uint64_t checksum = 0;  // of its file, its command or its code
};

// A judge that rates in points also gets twins that search deeper, for second opinions.
enum class Role : std::uint8_t { Player, Judge };

struct PlayerChoice {
    std::string name;  // a shipped player's, a path, or exec:COMMAND
    PlayerOptions options;
    Role role = Role::Player;
    std::optional<std::string_view> file;  // its bytes, where the caller has them
};

Result<NamedPlayer> open_player(const PlayerChoice& choice, Context& context);

// Those that the settings name, or else the default one.
Result<std::vector<NamedPlayer>> open_players(const GameSettings& game, Context& context);
Result<NamedPlayer> open_player(const GameSettings& game, Context& context, Role role);

Result<std::string> default_player_of(const GameSettings& game);

// The words of an exec: player's command, as a shell splits them; some may name files. Any other name has none.
std::vector<std::string> words_of_command(std::string_view name);

}  // namespace longbar::api
