#include "jobs/emulate/bridge.hpp"

#include "jobs/files/file_check.hpp"

namespace longbar::jobs {

namespace {

constexpr int kPollMilliseconds = 100;

}  // namespace

api::Flags BridgeRequest::flags() {
    return original.flags() +
           api::Flags{
               {"--port", &port, "Listen on this port of 127.0.0.1; 0 is any free one", Range{0, kMaxPort}},
               {"--games", &games, "Stop after this many games; 0 plays on", Range{0, api::kMaxGames}},
           };
}

Result<EmulatedGames> bridge(BridgeRequest request, Context& context, const BridgeHooks& hooks) {
    LONGBAR_CHECK(api::check_values(request.flags()));
    LONGBAR_CHECK(check_files_apart(request.flags()));
    const OriginalSettings& original = request.original;
    LONGBAR_TRY(rules, original.checked_rules());
    LONGBAR_TRY(named, api::open_player(original.game, context, api::Role::Player));
    LONGBAR_TRY(listener, LoopbackSocket::listen(request.port));

    context.allow_stop();
    hooks.on_news(
        fmt::format("Listening on 127.0.0.1:{0}. Open the script of `longbar lua --bridge --port {0}` in the emulator; "
                    "Ctrl-C stops.",
                    listener.port()));
    GameKeeper keeper(original.record, context);
    const auto on_game = [&](const EmulatedGame& game) {
        keeper.add(game, named.name + ", bridge");
        hooks.on_news(fmt::format("Game {} is over.", keeper.size()));
        hooks.on_game(game);
    };
    Bridge server(std::move(listener), {named.player.get(), named.name, rules, original.game.seed, original.dodge_crash,
                                        hooks.on_news, on_game});
    while (!context.stopping() && (request.games == 0 || keeper.size() < request.games)) {
        server.serve(kPollMilliseconds);
        if (const EmulatedGame* game = server.game()) context.show(status_of(game->result), 0);
    }
    server.hang_up();
    return keeper.finish();
}

}  // namespace longbar::jobs
