#include "jobs/emulate/bridge.hpp"

#include "cli/command.hpp"
#include "cli/emulated_games.hpp"
#include "cli/terminal_context.hpp"

namespace longbar::cli {

namespace {

class BridgeCommand : public Command {
public:
    Flags flags() override { return request_.flags() + Flags{json_flag(json_)}; }

    Status run() override {
        LONGBAR_TRY(played, serve());
        print_totals(played, json_);
        return {};
    }

private:
    Result<jobs::EmulatedGames> serve() const {
        TerminalContext context(1);
        const auto say = [&](std::string_view news) { context.say(news); };
        return jobs::bridge(request_, context, {say, game_printer(json_)});
    }

    jobs::BridgeRequest request_;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> bridge_command() { return std::make_unique<BridgeCommand>(); }

}  // namespace longbar::cli
