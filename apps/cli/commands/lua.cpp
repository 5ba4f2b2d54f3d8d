#include "jobs/emulate/lua.hpp"

#include "api/json.hpp"
#include "cli/command.hpp"
#include "cli/terminal_context.hpp"

namespace longbar::cli {

namespace {

class LuaCommand : public Command {
public:
    Flags flags() override { return request_.flags() + Flags{json_flag(json_)}; }

    Status run() override {
        LONGBAR_TRY(script, jobs::lua(request_, *on_terminal()));
        if (json_) {
            print_json(json_of(script));
        } else if (script.out.empty()) {
            print(script.text);
        } else {
            print(fmt::format("Wrote {}. Load the game in Mesen, BizHawk or FCEUX, and open the script there.{}\n",
                              script.out, request_.bridge ? " `longbar bridge` does the playing." : ""));
        }
        return {};
    }

private:
    jobs::LuaRequest request_;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> lua_command() { return std::make_unique<LuaCommand>(); }

}  // namespace longbar::cli
