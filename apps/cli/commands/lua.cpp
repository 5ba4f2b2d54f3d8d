#include <nlohmann/json.hpp>

#include "api/game_settings.hpp"
#include "cli/command.hpp"
#include "cli/terminal_context.hpp"
#include "emulator/bridge.hpp"
#include "emulator/lua_script.hpp"
#include "host/files.hpp"
#include "host/progress.hpp"

namespace longbar::cli {

namespace {

class LuaCommand : public Command {
public:
    Flags flags() override {
        return game_.flags() + Flags{
                                   {"--out", &out_, "The .lua file to write; standard output by default"},
                                   {"--bridge", &bridge_, "Write the thin script for `longbar bridge` instead"},
                                   {"--port", &port_, "With --bridge: the bridge's port", Range{1, kMaxPort}},
                                   json_flag(json_),
                               };
    }

    Status run() override {
        LONGBAR_CHECK(check_output(out_, {".lua"}));
        LONGBAR_TRY(script, bridge_ ? thin_script() : whole_script());
        if (!out_.empty()) LONGBAR_CHECK(write_file(out_, script));
        if (json_) {
            print_json(out_.empty() ? Json{{"script", script}} : Json{{"out", out_}});
        } else if (out_.empty()) {
            print(script);
        } else {
            print(fmt::format("Wrote {}. Load the game in BizHawk or FCEUX, and open it in the Lua console.{}\n", out_,
                              bridge_ ? " `longbar bridge` does the playing." : ""));
        }
        return {};
    }

private:
    Result<std::string> thin_script() const {
        if (!game_.players.empty() || game_.level) {
            Progress().warn("the thin script holds no player or level; give those to `longbar bridge`");
        }
        return bridge_script(port_);
    }

    Result<std::string> whole_script() {
        LONGBAR_TRY(rules, game_.rules());
        if (game_.search.search_nodes > 0 || game_.search.search_further)
            return fail("the stand-alone script has no --search; use `longbar bridge`");
        LONGBAR_TRY(named, api::load_one_player(game_, *on_terminal()));
        return standalone_script(*named.player, named.name, rules, game_.seed);
    }

    api::GameSettings game_{.defaults = {.max_lines = kNoLineCap}, .default_player = "genetic"};
    std::string out_;
    bool bridge_ = false;
    int port_ = kBridgePort;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> lua_command() { return std::make_unique<LuaCommand>(); }

}  // namespace longbar::cli
