#include "api/play.hpp"
#include "calls.hpp"
#include "core/notation.hpp"
#include "records/games_file.hpp"

namespace longbar::web {

namespace {

// The game on the stage. It keeps the player that it began with, whichever is loaded later.
struct Staged {
    std::shared_ptr<const OpenPlayer> player;
    std::unique_ptr<LiveGame> game;
    bool shows_thoughts = false;
    std::int64_t thought_about = 0;  // the count of the piece whose thought was last sent
};

std::unique_ptr<Staged> staged;

Json frame() {
    const LiveGame& game = *staged->game;
    Json frame = frame_of(game);
    if (staged->shows_thoughts && !game.result().over() && staged->thought_about != game.pieces_dealt()) {
        frame["thought"] = thought_of(*staged->player, api::rate(game.situation(), staged->player->named));
        staged->thought_about = game.pieces_dealt();
    }
    return frame;
}

Result<LiveGame*> staged_game() {
    if (!staged) return fail("no game has been started");
    return staged->game.get();
}

Result<Json> start(Call& call) {
    LONGBAR_TRY(player, loaded_player());
    LONGBAR_TRY(request, call.as<api::PlayRequest>());
    request.person = call.request.at("person");
    request.race = call.request.at("race");
    LONGBAR_TRY(game, api::start_game(request, *player->named.player));
    staged = std::make_unique<Staged>(Staged{player, std::move(game), !request.person && !request.race});
    return frame();
}

Result<Json> run(Call& call) {
    LONGBAR_TRY(game, staged_game());
    const Buttons buttons = call.request.at("buttons");
    for (int frames = call.request.at("frames"); frames > 0; --frames) game->step(buttons);
    return frame();
}

Result<Json> rush(Call& call) {
    LONGBAR_TRY(game, staged_game());
    const double end = milliseconds() + call.request.at("milliseconds").get<double>();
    do {
        game->finish_piece();
    } while (!game->result().over() && milliseconds() < end);
    return frame();
}

Result<Json> hint(Call& /*call*/) {
    LONGBAR_TRY(game, staged_game());
    LONGBAR_TRY(adviser, loaded_player());
    Json reply = Json::object();
    if (const auto place = game->hint(*adviser->named.player)) reply["cells"] = format_cells(*place);
    return reply;
}

Result<Json> record(Call& call) {
    LONGBAR_TRY(game, staged_game());
    if (game->turns().empty()) return fail("Place a piece first: there is no move to review.");
    const GameRecord record{.turns = {game->turns().begin(), game->turns().end()}};
    call.attach(format_games_file({&record, 1}));
    return Json::object();
}

}  // namespace

CallTable play_calls() { return {{"start", start}, {"run", run}, {"rush", rush}, {"hint", hint}, {"record", record}}; }

}  // namespace longbar::web
