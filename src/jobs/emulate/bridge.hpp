#pragma once

#include "emulator/bridge.hpp"
#include "jobs/emulate/emulated_games.hpp"

namespace longbar::jobs {

// Games of the original in the user's own emulator, through the bridge's script.
struct BridgeRequest {
    OriginalSettings original{.game = {.defaults = {.max_lines = kNoLineCap}, .default_player = "champion"}};
    int port = kBridgePort;
    int games = 0;  // 0 plays on until the context stops

    api::Flags flags();
};

struct BridgeHooks {
    std::function<void(std::string_view)> on_news;  // the port, connections and bad messages
    OnGame on_game;
};

Result<EmulatedGames> bridge(BridgeRequest request, Context& context, const BridgeHooks& hooks);

}  // namespace longbar::jobs
