// The games' calls of apps/web/src/shared/engine/practice_protocol.ts.
#include "api/practice.hpp"
#include "calls.hpp"
#include "core/notation.hpp"
#include "records/games_file.hpp"

namespace longbar::web {

namespace {

// A game on the stage, or set aside. It keeps the player that it began with, whichever is loaded later.
struct Staged {
    std::shared_ptr<const OpenPlayer> player;  // none for a person
    std::unique_ptr<PracticeGame> game;
    std::int64_t thought_about = 0;  // the count of the piece whose thought was last sent
    std::optional<api::RaceOdds> odds;
};

std::map<int, Staged> games;

Json frame(Staged& staged) {
    PracticeGame& game = *staged.game;
    const LiveGame& live = game.live();
    const PracticeGame::Readings& readings = game.readings();
    const bool races = game.setup().live.race;
    Json frame = frame_of(live);
    frame["pace"] = api::or_null(readings.statistics.pace());
    frame["transition"] = api::or_null(readings.statistics.transition_score());
    if (!readings.turns.empty()) frame["firstMove"] = format_cells(readings.turns.front().placement);
    if (!staged.player) {
        frame["hands"] = api::hands_of(game);
        for (const Cue cue : game.take_cues()) frame["cues"].push_back(name_of(cue));
        if (races) frame["position"] = api::position_of(live.situation());
    } else if (!races && !live.result().over() && staged.thought_about != live.pieces_dealt()) {
        frame["thought"] = thought_of(*staged.player, api::rate(live.situation(), staged.player->named));
        staged.thought_about = live.pieces_dealt();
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
    LONGBAR_TRY(request, call.as<api::PracticeRequest>());
    request.play.person = call.request.at("person");
    request.play.race = call.request.at("race");
    LONGBAR_TRY(player, request.play.person ? nullptr : loaded_player());
    LONGBAR_TRY(game, api::start_practice(request, player ? player->named.player.get() : nullptr));
    Staged& staged = games[id_in(call)];
    staged = {player, std::move(game)};
    return frame(staged);
}

Result<Json> forget(Call& call) {
    games.erase(id_in(call));
    return Json::object();
}

Result<Json> run(Call& call) {
    LONGBAR_TRY(staged, staged_for(call));
    const Json& changes = call.request.at("pad");
    auto change = changes.begin();
    for (int frame = 0, frames = call.request.at("frames"); frame < frames; ++frame) {
        for (; change != changes.end() && change->at(0) <= frame; ++change) {
            staged->game->pad().change(change->at(1), change->at(2));
        }
        staged->game->step();
    }
    return frame(*staged);
}

Result<Json> rush(Call& call) {
    LONGBAR_TRY(staged, staged_for(call));
    const double end = milliseconds() + call.request.at("milliseconds").get<double>();
    const std::int64_t beyond = call.request.value("beyond", std::numeric_limits<std::int64_t>::max());
    const LiveGame& live = staged->game->live();
    do {
        staged->game->finish_piece();
    } while (!live.result().over() && live.result().score <= beyond && milliseconds() < end);
    return frame(*staged);
}

Result<Json> undo(Call& call) {
    LONGBAR_TRY(staged, staged_for(call));
    staged->game->undo();
    return frame(*staged);
}

Result<Json> hint(Call& call) {
    LONGBAR_TRY(staged, staged_for(call));
    LONGBAR_TRY(adviser, loaded_player());
    Json reply = Json::object();
    if (const auto place = staged->game->live().hint(*adviser->named.player)) reply["cells"] = format_cells(*place);
    return reply;
}

Result<Json> record(Call& call) {
    LONGBAR_TRY(staged, staged_for(call));
    LONGBAR_TRY(records, call.bytes.empty() ? std::vector<GameRecord>() : parse_games_file(call.bytes));
    for (GameRecord& rival : records) rival.player = 2;
    if (records.insert(records.begin(), staged->game->record())->turns.empty()) {
        return fail("Place a piece first: there is no move to review.");
    }
    call.attach(format_games_file(records));
    return Json::object();
}

Result<Json> list_opponents(Call& call) {
    Json reply{{"nearest", opponent_near(call.request.at("strength")).id()}};
    for (const Opponent& opponent : opponents()) reply["all"].push_back(api::json_of(opponent));
    return reply;
}

Result<Json> win_chance(Call& call) {
    LONGBAR_TRY(staged, staged_for(call));
    LONGBAR_TRY(position, call.as<api::RateRequest>());
    const Json& strength = call.request.at("strength");
    if (!staged->odds)
        staged->odds.emplace(*staged->game,
                             strength.is_null() ? std::nullopt : std::optional<double>(strength.get<double>()));
    LONGBAR_TRY(chance, staged->odds->chance_of(position, call.request.at("over")));
    return api::or_null(chance);
}

}  // namespace

CallTable play_calls() {
    return {{"default_player", default_player},
            {"start", start},
            {"forget", forget},
            {"run", run},
            {"rush", rush},
            {"undo", undo},
            {"hint", hint},
            {"record", record},
            {"opponents", list_opponents},
            {"winChance", win_chance}};
}

}  // namespace longbar::web
