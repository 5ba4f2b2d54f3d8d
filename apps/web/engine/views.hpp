#pragma once

#include "api/json.hpp"
#include "api/rate.hpp"
#include "arena/live_game.hpp"

namespace longbar {
class CnnPlayer;
class LinearPlayer;
}  // namespace longbar

namespace longbar::web {

using api::Json;

// A player, and its inner parts where the page can show them.
struct OpenPlayer {
    api::NamedPlayer named;
    const LinearPlayer* linear = nullptr;
    const CnnPlayer* cnn = nullptr;
};

// A CNN with the article's input is made to play by sight.
Result<OpenPlayer> open_for_page(std::string name, std::string_view file_bytes);

// As Frame and Thought in apps/web/src/protocol.ts.
Json frame_of(const LiveGame& game);
Json thought_of(const OpenPlayer& open, const api::RatedMoves& rated);

}  // namespace longbar::web
