// The CoachCalls of apps/web/src/shared/engine/coach_protocol.ts.
#include <set>

#include "api/drills.hpp"
#include "api/explore.hpp"
#include "api/pasted_board.hpp"
#include "api/person_game.hpp"
#include "api/review.hpp"
#include "calls.hpp"
#include "core/checksum.hpp"
#include "core/notation.hpp"
#include "import/any_format.hpp"
#include "nes/reach.hpp"
#include "records/games_file.hpp"
#include "review/report/report.hpp"
#include "review/report/review_json.hpp"

namespace longbar::web {

namespace {

// What `collect` has been given.
ReviewSummary collected_summary;
std::vector<GameReview> collected_games;

// What the files that were reviewed together have shown of their player.
Acquaintance acquaintance;

// A game is known by its moves and their times, whatever its file is called and however it is judged.
Json judged_game(const GameReview& game) {
    Json json{{"figures", figures_of(game)}, {"drills", Json::array()}, {"json", format_game_json(game)}};
    std::uint64_t sum = checksum(std::to_string(game.player));
    for (const MoveReview& move : game.moves) {
        const Turn& turn = move.turn;
        sum = checksum(format_board(turn.board) + format_cells(turn.placement) + std::to_string(turn.frame), sum);
        json["ids"].push_back(fmt::format("{:016x}", sum));
    }
    for (const api::Drill& drill : api::drills_of(game)) json["drills"].push_back(api::json_of(drill));
    return json;
}

// The bytes are one file, or several of the stated `sizes`.
Result<GamesRead> records_in(const Call& call, const std::string& name) {
    GamesRead all;
    std::size_t start = 0;
    for (const std::size_t size : call.request.value("sizes", std::vector{call.bytes.size()})) {
        LONGBAR_TRY(read, at(name, parse_records(call.bytes.substr(std::exchange(start, start + size), size), name)));
        std::ranges::move(all.records, std::inserter(read.records, read.records.begin()));
        all = std::move(read);
    }
    std::erase_if(all.records, [](const GameRecord& record) { return record.turns.empty(); });
    return all;
}

Result<Json> review(Call& call) {
    LONGBAR_TRY(judge, loaded_judge());
    const std::string name = call.text("name");
    LONGBAR_TRY(request, call.as<api::ReviewRequest>());
    LONGBAR_TRY(read, records_in(call, name));
    Json games = Json::array();
    std::string records;
    auto reviewed = read.records.begin();
    const auto on_game = [&](const GameReview& game) {
        // A game that cannot be graded is passed over.
        while (!check_gradable(*reviewed)) ++reviewed;
        const std::string record = format_games_file({&*reviewed++, 1});
        records += record;
        games.emplace_back(judged_game(game))["recordSize"] = record.size();
        return Status{};
    };
    const api::GamesToReview given{name, read.records, read.warnings, read.unread,
                                   call.request.value("pooled", false) ? &acquaintance : nullptr};
    LONGBAR_TRY(review, api::review(request, given, *judge, call.context, on_game));
    call.attach(std::move(records));
    return Json{{"judge", review.judge},
                {"unit", review.in_points ? "points" : "rating"},
                {"warnings", review.warnings},
                {"unread", longbar::json_of(review.unread)},
                {"games", std::move(games)}};
}

Result<GameReview> game_in(const Call& call) { return game_review_of(Json::parse(call.bytes, nullptr, false)); }

// A drill that has been practised stays, also where today's choice of drills would leave it out.
Result<Json> restore(Call& call) {
    LONGBAR_TRY(game, game_in(call));
    Json json = judged_game(game);
    auto practised = call.request.at("practised").get<std::set<std::string>>();
    for (const Json& drill : json["drills"]) practised.erase(drill["id"].get<std::string>());
    for (std::size_t move = 0; move < game.moves.size() && !practised.empty(); ++move) {
        if (!game.moves[move].diagnosis) continue;
        const api::Drill drill = api::drill_of(game, move);
        if (practised.erase(drill.id) > 0) json["drills"].push_back(api::json_of(drill));
    }
    return json;
}

Result<Json> holds_frames(Call& call) { return looks_like_ngf(call.bytes); }

Result<Json> paths(Call& call) {
    LONGBAR_TRY(records, parse_games_file(call.bytes));
    Json all = Json::array();
    for (const GameRecord& record : records) {
        for (const Turn& turn : record.turns) all.push_back(longbar::json_of(turn.path));
    }
    return all;
}

Result<Json> simulate(Call& call) {
    LONGBAR_TRY(judge, loaded_judge());
    LONGBAR_TRY(request, call.as<api::PersonRequest>());
    LONGBAR_TRY(record, api::play_as_person(request, *judge->player));
    record.player = call.request.at("field");
    call.attach(format_games_file({&record, 1}));
    return Json{{"lines", summary_of(record).lines.value_or(0)}};
}

Result<Json> collect(Call& call) {
    LONGBAR_TRY(game, game_in(call));
    if (const std::string person = call.text("person"); person.empty()) {
        collected_summary.add(game);
    } else {
        collected_summary.add(game, person);
    }
    if (call.request.at("whole") == true) collected_games.push_back(std::move(game));
    return Json::object();
}

Result<Json> summary(Call& /*call*/) {
    return Json{{"summary", longbar::json_of(collected_summary)},
                {"matches", longbar::json_of(collected_summary.matches())}};
}

Result<Json> report(Call& call) {
    const Json& heading = call.request.at("heading");
    Review review{heading.at("file"), heading.at("judge"), heading.at("unit") == "points",
                  std::exchange(collected_games, {}), heading.at("warnings")};
    for (const Json& part : heading.at("unread")) {
        review.unread.push_back(
            {part.at("player"), part.at("from"), part.at("to"), part.at("reason"), part.at("file")});
    }
    for (const Json& failed : heading.at("failed")) review.failed.push_back({failed.at("file"), failed.at("error")});
    call.attach(call.request.contains("script") ? format_review_html(review, call.text("script"), call.text("style"))
                                                : format_review_json(review) + '\n');
    return Json::object();
}

Result<Json> rate(Call& call) {
    LONGBAR_TRY(player, loaded_player());
    LONGBAR_TRY(judge, loaded_judge());
    LONGBAR_TRY(request, call.as<api::RateRequest>());
    LONGBAR_TRY(rated, api::rate(request, *judge, call.request.value("most", std::size_t{kMaxMoves})));
    Json thought = thought_of(*player, rated);
    Json& places = thought["places"] = Json::array();
    for (const Move move : legal_moves(rated.situation)) places.push_back(format_cells(move.placement));
    return thought;
}

Result<Json> try_move(Call& call) {
    LONGBAR_TRY(judge, loaded_judge());
    LONGBAR_TRY(request, call.as<api::RateRequest>());
    LONGBAR_TRY(tried, api::try_move(request, *judge));
    return Json{{"move", longbar::json_of(tried.move)}, {"after", tried.after}};
}

Result<Json> read_position(Call& call) {
    const std::string text = call.text("text");
    LONGBAR_TRY(board, api::parse_pasted_board(text));
    api::Fields fields = api::fields_in_link(text);
    fields["board"] = format_board(board);
    return fields;
}

Result<Json> start_of(Call& call) {
    LONGBAR_TRY(fields, api::start_of(call.request.at("settings").get<api::Fields>()));
    return fields;
}

Result<Json> answer_drill(Call& call) {
    LONGBAR_TRY(judge, loaded_judge());
    LONGBAR_TRY(request, call.as<api::RateRequest>());
    LONGBAR_TRY(answer, api::answer_drill(request, *judge));
    return api::json_of(answer);
}

Result<Json> after_answer(Call& call) {
    LONGBAR_TRY(progress, api::drill_progress_of(call.request.at("progress")));
    return api::json_of(api::after_answer(progress, call.request.at("passed"), call.request.at("now")));
}

Result<Json> schedule(Call& call) {
    Json reply{{"learnt", Json::array()}, {"progress", Json::array()}};
    std::vector<api::DrillProgress> drills;
    for (const Json& each : call.request.at("progress")) {
        LONGBAR_TRY(progress, api::drill_progress_of(each));
        drills.push_back(progress);
        reply["learnt"].push_back(api::is_learnt(progress));
        reply["progress"].push_back(api::json_of(progress));
    }
    reply["due"] = api::due_drills(drills, call.request.at("now"));
    return reply;
}

}  // namespace

CallTable coach_calls() {
    return {{"review", review},
            {"restore", restore},
            {"holds_frames", holds_frames},
            {"paths", paths},
            {"simulate", simulate},
            {"collect", collect},
            {"summary", summary},
            {"report", report},
            {"rate", rate},
            {"tryMove", try_move},
            {"readPosition", read_position},
            {"startOf", start_of},
            {"answerDrill", answer_drill},
            {"afterAnswer", after_answer},
            {"schedule", schedule}};
}

}  // namespace longbar::web
