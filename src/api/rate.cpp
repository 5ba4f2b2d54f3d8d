#include "api/rate.hpp"

#include <cmath>

#include "api/json.hpp"
#include "core/notation.hpp"

namespace longbar::api {

namespace {

Result<Situation> situation_of(const RateRequest& request) {
    LONGBAR_TRY(rules, request.game.rules());
    LONGBAR_TRY(board, at("--board", parse_board(request.board)));
    LONGBAR_TRY(piece, at("--piece", parse_piece(request.piece)));
    if (board.full_rows() != 0) {
        return fail("--board: row {} is full; expected cleared rows to be gone", kRows - height_of(board.full_rows()));
    }
    if (board.max_height() > rules.height) {
        return fail("--board: the stack is {} rows high; expected at most --height {}", board.max_height(),
                    rules.height);
    }
    Situation situation{board, piece, std::nullopt, rules.start_level, request.lines.value_or(0), 0, rules};
    if (situation.reached_line_cap()) situation.rules.max_lines = kNoLineCap;  // this game has evidently gone on
    if (rules.limits.das) situation.das_charge = request.charge;
    if (!request.next.empty()) {
        LONGBAR_TRY(next, at("--next", parse_piece(request.next)));
        if (rules.preview) situation.next = next;
    }
    return situation;
}

}  // namespace

Flags RateRequest::flags() {
    return game.flags() +
           Flags{
               {"--board", &board, "200 characters 0 or 1, row by row from the top"},
               {"--piece", &piece, "The falling piece: T J Z O S L or I"},
               {"--next", &next, "The piece in the preview"},
               {"--lines", &lines, "Lines cleared so far; --level is the level now", Range{0, kMaxCount}},
               {"--charge", &charge, "With --taps das, the charge at the spawn", Range{0, kFullCharge}},
               {"--explain", &explain, "Show each move's features, and what a linear player makes of them"},
           };
}

Result<RatedMoves> rate(RateRequest request, const NamedPlayer& judge) {
    LONGBAR_CHECK(check_values(request.flags()));
    LONGBAR_TRY(situation, situation_of(request));
    return rate(situation, judge, request.explain);
}

RatedMoves rate(const Situation& situation, const NamedPlayer& judge, bool explained) {
    const Player& player = *judge.player;
    RatedMoves result{judge.name, situation};
    for (const RatedMove& rated : ranked_moves(player, situation)) {
        result.moves.push_back({rated, player.shown(rated.rating),
                                explained ? explain(player, situation, rated.move, rated.rating) : Explanation{}});
    }
    return result;
}

Json json_of(const RatedMoves& rated) {
    Json moves = Json::array();
    for (const RatedMoves::Entry& entry : rated.moves) {
        Json move{{"cells", format_cells(entry.rated.move.placement)}, {"rating", entry.shown_rating}};
        for (const auto& [name, value] : entry.explanation.features) {
            move["features"][std::string(name)] = value == std::round(value) ? Json(std::llround(value)) : Json(value);
        }
        for (const auto& [name, value] : entry.explanation.terms) move["terms"][std::string(name)] = value;
        moves.push_back(std::move(move));
    }
    return {{"player", rated.player}, {"moves", moves}};
}

}  // namespace longbar::api
