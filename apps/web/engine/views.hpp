#pragma once

#include <nlohmann/json.hpp>

#include "live/live_game.hpp"

namespace longbar {
class CnnPlayer;
class LinearPlayer;
}  // namespace longbar

namespace longbar::web {

using Json = nlohmann::json;

// A player, and its inner parts where the page can show them.
struct OpenPlayer {
    std::string name;
    std::unique_ptr<Player> player;
    const LinearPlayer* linear = nullptr;
    const CnnPlayer* cnn = nullptr;
};

// A CNN with the article's input is made to play by sight.
Result<OpenPlayer> open_player(std::string name, std::string_view file_bytes);

// As Frame and Thought in apps/web/src/protocol.ts.
Json frame_of(const LiveGame& game);
Json thought_of(const OpenPlayer& open, const Situation& situation);

}  // namespace longbar::web
