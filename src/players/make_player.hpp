#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "core/result.hpp"
#include "players/player.hpp"

namespace longbar {

struct PlayerOptions {
    std::optional<int> search_nodes;  // the boards a searching player may rate for one move; absent: its own default
    bool search_further = false;      // where that is absent: more than its default, by as much as suits the player

    std::optional<int> champion_nodes() const;
};

// The player in a weights or model file, whose kind is told by its content.
Result<std::unique_ptr<Player>> make_player(std::string_view file_bytes, const PlayerOptions& options = {});

}  // namespace longbar
