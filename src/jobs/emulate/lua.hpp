#pragma once

#include "api/json_fwd.hpp"
#include "api/players.hpp"
#include "emulator/bridge.hpp"

namespace longbar::jobs {

// A script for Mesen, BizHawk and FCEUX: one that plays by itself, or the bridge's.
struct LuaRequest {
    api::GameSettings game{.defaults = {.max_lines = kNoLineCap}, .default_player = "genetic"};
    std::string out;
    bool bridge = false;
    int port = kBridgePort;

    api::Flags flags();
};

struct LuaScript {
    std::string text;
    std::string out;  // where it was written, if anywhere
};

Result<LuaScript> lua(LuaRequest request, Context& context);

api::Json json_of(const LuaScript& script);

}  // namespace longbar::jobs
