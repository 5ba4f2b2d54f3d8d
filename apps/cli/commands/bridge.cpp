#include "emulator/bridge.hpp"
#include "api/game_settings.hpp"
#include "cli/command.hpp"
#include "cli/emulated_games.hpp"
#include "cli/terminal_context.hpp"
#include "core/text.hpp"
#include "emulator/menus.hpp"
#include "host/interrupt.hpp"
#include "host/progress.hpp"
#include "host/record_files.hpp"

namespace longbar::cli {

namespace {

constexpr int kPollMilliseconds = 100;

class BridgeCommand : public Command {
public:
    Flags flags() override {
        return game_.flags() +
               Flags{
                   {"--port", &port_, "Listen on this port of 127.0.0.1; 0 is any free one", Range{0, kMaxPort}},
                   {"--games", &games_, "Stop after this many games; 0 plays on", Range{0, api::kMaxGames}},
                   api::record_flag(record_path_),
                   json_flag(json_),
               };
    }

    Status run() override {
        LONGBAR_TRY(rules, game_.rules());
        LONGBAR_CHECK(check_playable(rules));
        LONGBAR_CHECK(check_record_output(record_path_));
        LONGBAR_TRY(named, api::load_one_player(game_, *on_terminal()));
        LONGBAR_TRY(listener, LoopbackSocket::listen(port_));

        catch_interrupts();
        Progress progress;
        progress.say(
            fmt::format("Listening on 127.0.0.1:{0}. Open the script of `longbar lua --bridge --port {0}` in "
                        "the emulator; Ctrl-C stops.",
                        listener.port()));
        EmulatedGames played(rules, record_path_, json_);
        Bridge::Setup setup{named.player.get(), named.name, rules, game_.seed};
        setup.on_news = [&](std::string_view news) { progress.say(news); };
        setup.on_game = [&](const EmulatedGame& game) {
            progress.say(fmt::format("Game {} is over.", played.size() + 1));
            played.add(game, named.name + ", bridge");
        };
        Bridge bridge(std::move(listener), std::move(setup));
        while (!interrupted() && (games_ == 0 || played.size() < games_)) {
            bridge.serve(kPollMilliseconds);
            if (const EmulatedGame* game = bridge.game()) {
                progress.show(fmt::format("{} lines, {} points", game->result.lines, with_commas(game->result.score)));
            }
        }
        bridge.hang_up();
        return played.finish();
    }

private:
    api::GameSettings game_{.defaults = {.max_lines = kNoLineCap}, .default_player = "champion"};
    int port_ = kBridgePort;
    int games_ = 0;
    std::string record_path_;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> bridge_command() { return std::make_unique<BridgeCommand>(); }

}  // namespace longbar::cli
