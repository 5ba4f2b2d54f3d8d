#pragma once

#include "api/play.hpp"

namespace longbar::jobs {

// A bot's game, into files.
struct PlayRequest {
    api::PlayRequest play;
    std::string record;
    std::string trace;
    std::string video;
    bool from_screen = false;

    api::Flags flags();
};

// Plays the game to its end, as api::play_out does. A front end may draw it meanwhile.
using PlayOut = std::function<GameResult(LiveGame& game, const std::string& player)>;

Result<GameResult> play(PlayRequest request, Context& context, const PlayOut& play_out);

}  // namespace longbar::jobs
