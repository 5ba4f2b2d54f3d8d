#pragma once

#include "api/game_settings.hpp"
#include "call.hpp"

namespace longbar::python {

// Makes a player of its file.
using Opener = Result<api::NamedPlayer> (*)(std::string name, std::string_view file_bytes, const PlayerOptions&);

// `spec` is a name as for --player, a Player, or a pair of a name and a function that rates Positions.
api::NamedPlayer player_of(nb::handle spec, api::GameSettings game, Call& call, Opener open = api::open_player);

}  // namespace longbar::python
