#pragma once

#include "api/players.hpp"
#include "call.hpp"

namespace longbar::python {

// `spec` is a name as for --player, a Player, or a triple: a name, a function that rates Positions, and its code.
api::NamedPlayer player_of(nb::handle spec, api::GameSettings game, Call& call, api::Role role = api::Role::Player);

}  // namespace longbar::python
