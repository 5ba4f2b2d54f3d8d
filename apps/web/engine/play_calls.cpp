#include "api/play.hpp"
#include "calls.hpp"
#include "core/notation.hpp"
#include "records/games_file.hpp"

namespace longbar::web {

namespace {

// A game on the stage, or set aside. It keeps the player that it began with, whichever is loaded later.
struct Staged {
    std::shared_ptr<const OpenPlayer> player;
    std::unique_ptr<LiveGame> game;
    bool shows_thoughts = false;
    std::int64_t thought_about = 0;  // the count of the piece whose thought was last sent
};

std::map<int, Staged> games;

Json frame(Staged& staged) {
    const LiveGame& game = *staged.game;
    Json frame = frame_of(game);
    if (!game.turns().empty()) frame["firstMove"] = format_cells(game.turns().front().placement);
    if (staged.shows_thoughts && !game.result().over() && staged.thought_about != game.pieces_dealt()) {
        frame["thought"] = thought_of(*staged.player, api::rate(game.situation(), staged.player->named));
        staged.thought_about = game.pieces_dealt();
    }
    return frame;
}

int id_in(const Call& call) { return call.request.at("id"); }

Result<Staged*> staged_for(const Call& call) {
    const auto found = games.find(id_in(call));
    if (found == games.end()) return fail("the engine has lost this game; start another");
    return &found->second;
}

Result<Json> default_player(Call& call) {
    LONGBAR_TRY(request, call.as<api::PlayRequest>());
    LONGBAR_TRY(name, api::default_player_of(request.game));
    return name;
}

Result<Json> start(Call& call) {
    LONGBAR_TRY(player, loaded_player());
    LONGBAR_TRY(request, call.as<api::PlayRequest>());
    request.person = call.request.at("person");
    request.race = call.request.at("race");
    LONGBAR_TRY(game, api::start_game(request, *player->named.player));
    Staged& staged = games[id_in(call)];
    staged = {request.person ? nullptr : player, std::move(game), !request.person && !request.race};
    return frame(staged);
}

Result<Json> forget(Call& call) {
    games.erase(id_in(call));
    return Json::object();
}

Result<Json> run(Call& call) {
    LONGBAR_TRY(staged, staged_for(call));
    const Buttons buttons = call.request.at("buttons");
    for (int frames = call.request.at("frames"); frames > 0; --frames) staged->game->step(buttons);
    return frame(*staged);
}

Result<Json> rush(Call& call) {
    LONGBAR_TRY(staged, staged_for(call));
    const double end = milliseconds() + call.request.at("milliseconds").get<double>();
    do {
        staged->game->finish_piece();
    } while (!staged->game->result().over() && milliseconds() < end);
    return frame(*staged);
}

Result<Json> hint(Call& call) {
    LONGBAR_TRY(staged, staged_for(call));
    LONGBAR_TRY(adviser, loaded_player());
    Json reply = Json::object();
    if (const auto place = staged->game->hint(*adviser->named.player)) reply["cells"] = format_cells(*place);
    return reply;
}

Result<Json> record(Call& call) {
    LONGBAR_TRY(staged, staged_for(call));
    const std::span<const Turn> turns = staged->game->turns();
    if (turns.empty()) return fail("Place a piece first: there is no move to review.");
    const GameRecord record{.turns = {turns.begin(), turns.end()},
                            .pal = staged->game->situation().rules.region == Region::Pal};
    call.attach(format_games_file({&record, 1}));
    return Json::object();
}

}  // namespace

CallTable play_calls() {
    return {{"default_player", default_player},
            {"start", start},
            {"forget", forget},
            {"run", run},
            {"rush", rush},
            {"hint", hint},
            {"record", record}};
}

}  // namespace longbar::web
