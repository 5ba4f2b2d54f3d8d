#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "core/rules.hpp"
#include "host/embedded.hpp"
#include "players/player.hpp"

namespace longbar {

// The files of apps/lua/parts.
std::span<const EmbeddedFile> lua_parts();

// One file that plays as `player` does. Refuses a player or rules that need the bridge.
Result<std::string> standalone_script(const Player& player, std::string_view name, const Rules& rules,
                                      std::uint64_t seed);

// The thin script that lets a Bridge on this port play.
std::string bridge_script(int port);

}  // namespace longbar
