#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "players/make_player.hpp"

namespace longbar {

std::vector<std::string_view> shipped_player_names();

// The file behind `--player`: a shipped player's name, or else a path.
Result<std::string> read_player_file(const std::string& name_or_path);

Result<std::unique_ptr<Player>> load_player(const std::string& name_or_path, const PlayerOptions& options = {});

}  // namespace longbar
