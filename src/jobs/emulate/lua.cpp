#include "jobs/emulate/lua.hpp"

#include "api/json.hpp"
#include "emulator/lua_script.hpp"
#include "host/files.hpp"
#include "jobs/files/file_check.hpp"

namespace longbar::jobs {

namespace {

// The first flag whose value is not that of its twin.
std::optional<std::string> first_changed(const api::Flags& flags, const api::Flags& twins) {
    for (std::size_t index = 0; index < flags.size(); ++index) {
        if (differs(flags[index], twins[index])) return flags[index].name;
    }
    return std::nullopt;
}

std::string thin_script(LuaRequest& request, Context& context) {
    if (const auto flag = first_changed(request.game.flags(), LuaRequest().game.flags())) {
        context.warn(fmt::format("the thin script holds no {}; give the game's flags to `longbar bridge`", *flag));
    }
    return bridge_script(request.port);
}

Result<std::string> whole_script(const LuaRequest& request, Context& context) {
    const api::GameSettings& game = request.game;
    LONGBAR_TRY(rules, game.rules());
    if (game.search.search_nodes > 0 || game.search.search_further) {
        return fail("the stand-alone script has no --search; use `longbar bridge`");
    }
    if (request.port != kBridgePort) context.warn("the stand-alone script uses no --port; add --bridge");
    LONGBAR_TRY(named, api::open_player(game, context, api::Role::Player));
    return standalone_script(*named.player, named.name, rules, game.seed);
}

}  // namespace

api::Flags LuaRequest::flags() {
    return game.flags() + api::Flags{
                              api::names_output({"--out", &out, "The .lua file to write; standard output by default"}),
                              {"--bridge", &bridge, "Write the thin script for `longbar bridge` instead"},
                              {"--port", &port, "With --bridge: the bridge's port", Range{1, kMaxPort}},
                          };
}

Result<LuaScript> lua(LuaRequest request, Context& context) {
    LONGBAR_CHECK(api::check_values(request.flags()));
    LONGBAR_CHECK(check_files_apart(request.flags()));
    LONGBAR_CHECK(check_output(request.out, {".lua"}));
    LONGBAR_TRY(text, request.bridge ? thin_script(request, context) : whole_script(request, context));
    if (!request.out.empty()) LONGBAR_CHECK(write_file(request.out, text));
    return LuaScript{std::move(text), request.out};
}

api::Json json_of(const LuaScript& script) {
    return script.out.empty() ? api::Json{{"script", script.text}} : api::Json{{"out", script.out}};
}

}  // namespace longbar::jobs
