// The puzzles' calls of apps/web/src/shared/engine/practice_protocol.ts.
#include "api/puzzles.hpp"
#include "api/solver.hpp"
#include "calls.hpp"
#include "core/notation.hpp"
#include "nes/reach.hpp"

namespace longbar::web {

namespace {

Json places_in(const Situation& situation) {
    Json places = Json::array();
    for (const Move move : legal_moves(situation)) places.push_back(format_cells(move.placement));
    return places;
}

Json puzzle_to_ask(const Puzzle& puzzle) {
    Json json = api::json_of(puzzle);
    json["places"] = places_in(puzzle.situation);
    return json;
}

Result<Json> next_puzzle(Call& call) {
    LONGBAR_TRY(judge, loaded_judge());
    LONGBAR_TRY(request, call.as<api::PuzzlesRequest>());
    LONGBAR_TRY(solver, api::solver_of(call.request.at("solver")));
    const auto habits = call.request.at("habits").get<std::vector<std::string>>();
    return api::next_puzzle(request, solver, habits, *judge).map(puzzle_to_ask);
}

Result<Json> linked_puzzle(Call& call) {
    LONGBAR_TRY(judge, loaded_judge());
    LONGBAR_TRY(position, call.as<api::RateRequest>());
    return api::puzzle_at(position, *judge).map(puzzle_to_ask);
}

Result<Json> rate_solver(Call& call) {
    const Json& request = call.request;
    LONGBAR_TRY(solver, api::solver_of(request.at("solver")));
    LONGBAR_TRY(theme, parse_theme(call.text("theme")));
    return api::json_of(after_puzzle(solver, theme, request.at("rating"), request.at("solved"), request.at("now")));
}

Result<Json> puzzle_ratings(Call& call) {
    LONGBAR_TRY(solver, api::solver_of(call.request.at("solver")));
    Json reply{{"solver", api::json_of(solver)}};
    for (const auto& [id, text, hint] : kThemes)
        reply["themes"].push_back({{"id", id}, {"text", text}, {"hint", hint}});
    return reply;
}

Result<Json> places(Call& call) {
    LONGBAR_TRY(position, call.as<api::RateRequest>());
    return api::situation_of(position).map(places_in);
}

}  // namespace

CallTable puzzle_calls() {
    return {{"nextPuzzle", next_puzzle},
            {"puzzleAt", linked_puzzle},
            {"afterPuzzle", rate_solver},
            {"puzzleRatings", puzzle_ratings},
            {"places", places}};
}

}  // namespace longbar::web
