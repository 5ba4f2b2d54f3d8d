#include "api/rate.hpp"

#include <cmath>

#include "api/json.hpp"
#include "api/start_settings.hpp"
#include "core/notation.hpp"
#include "review/report/review_json.hpp"

namespace longbar::api {

namespace {

Result<Turn> played_turn(const Situation& situation, std::string_view cells) {
    LONGBAR_TRY(placement, parse_cells(cells));
    if (placement.piece() != situation.piece) {
        return fail("the cells form {}, but the piece is {}", letter_of(placement.piece()), letter_of(situation.piece));
    }
    if (!situation.board.fits(placement)) return fail("the cells {} overlap the board", format_cells(placement));
    if (!situation.board.rests(placement)) return fail("the cells {} rest on nothing", format_cells(placement));
    return turn_of(situation, placement, 0, 0);
}

RatedMoves::Entry entry_of(const RatedMove& rated, const Situation& situation, const Player& player, bool explained) {
    return {rated, player.shown(rated.rating),
            explained ? explain(player, situation, rated.move, rated.rating) : Explanation{}};
}

}  // namespace

Flags RateRequest::flags() {
    return game.flags() + skill.flags() +
           Flags{
               {"--board", &board,
                "The stack: its rows in . and #, split by / or new lines; 200 digits 0 and 1; or a fumen"},
               {"--piece", &piece, "The falling piece: T J Z O S L or I"},
               {"--next", &next, "The piece in the preview"},
               {"--lines", &lines, "Lines cleared so far; --level is the level now", Range{0, kMaxCount}},
               {"--score", &score, "Points so far, for the forecast and --goal", Range{0, kMaxScore}},
               {"--charge", &charge, "With --taps das, the charge at the spawn; a full one by default",
                Range{0, kFullCharge}},
               {"--played", &played, "Grade this move too: four cells as row:column"},
               {"--explain", &explain, "Show each move's features, and what a linear player makes of them"},
           };
}

Result<Situation> situation_of(const RateRequest& request) {
    LONGBAR_TRY(rules, request.game.rules());
    LONGBAR_TRY(board, at("--board", parse_stack(request.board, rules)));
    LONGBAR_TRY(piece, at("--piece", parse_piece(request.piece)));
    Situation situation{
        board, piece, std::nullopt, rules.start_level, request.lines.value_or(0), 0, rules, request.score.value_or(0)};
    if (situation.reached_line_cap()) situation.rules.max_lines = kNoLineCap;  // this game has evidently gone on
    const int full = rules.timing().full_charge;
    if (rules.limits.das) situation.das_charge = std::min(request.charge.value_or(full), full);
    if (!request.next.empty()) {
        LONGBAR_TRY(next, at("--next", parse_piece(request.next)));
        if (rules.preview) situation.next = next;
    }
    return situation;
}

Fields position_of(const Situation& situation) {
    Fields fields{{"board", format_board(situation.board)},
                  {"piece", {letter_of(situation.piece)}},
                  {"level", std::to_string(situation.level)},
                  {"lines", std::to_string(situation.lines)}};
    if (situation.next) fields["next"] = letter_of(*situation.next);
    if (situation.rules.limits.das) fields["charge"] = std::to_string(situation.das_charge);
    if (situation.rules.goal) {
        fields["goal"] = std::to_string(*situation.rules.goal);
        fields["score"] = std::to_string(situation.score);
    }
    return fields;
}

Result<RatedMoves> rate(RateRequest request, const NamedPlayer& judge, std::size_t most) {
    LONGBAR_CHECK(check_values(request.flags()));
    LONGBAR_TRY(situation, situation_of(request));
    const Appraisal appraisal(situation, request.skill.over({}), *judge.player);
    RatedMoves result{judge.name, situation};
    result.forecast = judge.player->forecast(situation);
    if (!request.played.empty()) {
        LONGBAR_TRY(turn, at("--played", played_turn(situation, request.played)));
        result.played = review_move(turn, appraisal);
    }
    for (const auto& [rated, cost] : appraisal.ranking(most)) {
        result.moves.push_back(entry_of(rated, situation, *judge.player, request.explain));
        result.moves.back().verdict = {cost.loss, grade_of(cost.weight), appraisal.is_reliable(rated.move.placement)};
    }
    return result;
}

Result<MoveReview> grade_played(RateRequest request, const NamedPlayer& judge) {
    LONGBAR_CHECK(check_values(request.flags()));
    LONGBAR_TRY(situation, situation_of(request));
    LONGBAR_TRY(turn, at("--played", played_turn(situation, request.played)));
    return review_move(turn, Appraisal(situation, request.skill.over({}), *judge.player));
}

RatedMoves rate(const Situation& situation, const NamedPlayer& judge, bool explained) {
    RatedMoves result{judge.name, situation};
    for (const RatedMove& rated : ranked_moves(*judge.player, situation)) {
        result.moves.push_back(entry_of(rated, situation, *judge.player, explained));
    }
    return result;
}

Json json_of(const RatedMoves& rated) {
    Json moves = Json::array();
    for (const RatedMoves::Entry& entry : rated.moves) {
        Json move{{"cells", format_cells(entry.rated.move.placement)}, {"rating", entry.shown_rating}};
        if (entry.verdict) {
            move["loss"] = entry.verdict->loss;
            move["grade"] = name_of(entry.verdict->grade);
            move["reliable"] = entry.verdict->reliable;
        }
        for (const auto& [name, value] : entry.explanation.features) {
            move["features"][std::string(name)] = value == std::round(value) ? Json(std::llround(value)) : Json(value);
        }
        for (const auto& [name, value] : entry.explanation.terms) move["terms"][std::string(name)] = value;
        moves.push_back(std::move(move));
    }
    const Situation& situation = rated.situation;
    Json json{{"player", rated.player},
              {"board", format_board(situation.board)},
              {"piece", std::string(1, letter_of(situation.piece))},
              {"next", situation.next ? Json(std::string(1, letter_of(*situation.next))) : Json()},
              {"level", situation.level},
              {"lines", situation.lines},
              {"score", situation.score},
              {"moves", moves},
              {"forecast", rated.forecast ? longbar::json_of(chances_in(*rated.forecast, situation.rules)) : Json()}};
    if (rated.played) json["played"] = longbar::json_of(*rated.played);
    return json;
}

}  // namespace longbar::api
