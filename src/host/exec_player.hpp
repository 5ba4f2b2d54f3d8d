#pragma once

#include <memory>
#include <string>

#include "core/result.hpp"
#include "players/player.hpp"

namespace longbar {

// A player in another process, which a shell starts.
// Rating has no way to fail, so one that dies, hangs or answers nonsense throws a std::runtime_error that names it.
Result<std::unique_ptr<Player>> start_exec_player(const std::string& command);

}  // namespace longbar
