#include <cmath>
#include <nlohmann/json.hpp>

#include "arena/statistics.hpp"
#include "core/notation.hpp"
#include "review/report.hpp"

namespace longbar {

namespace {

using Json = nlohmann::ordered_json;

constexpr int kReviewVersion = 1;

double rounded(double value) { return std::round(value * 1e4) / 1e4; }

template <class T>
Json or_null(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

Json json_of(const MoveReview& move) {
    const Turn& turn = move.turn;
    Json json;
    json["piece"] = std::string(1, letter_of(turn.placement.piece()));
    json["next"] = turn.next ? Json(std::string(1, letter_of(*turn.next))) : Json();
    json["level"] = or_null(turn.level);
    json["lines"] = or_null(turn.lines);
    json["frame"] = turn.frame;
    json["board"] = format_board(turn.board);
    json["cells"] = format_cells(turn.placement);
    json["best"] = format_cells(move.best);
    json["loss"] = rounded(move.loss);
    json["severity"] = rounded(move.severity);
    json["grade"] = name_of(move.grade());
    json["reachable"] = move.reachable;
    json["after_gap"] = turn.after_gap;
    return json;
}

Json json_of(const ReviewRules& limits) {
    Json json;
    json["rules"] = name_of(limits.rules.set);
    json["taps"] = taps_name(limits.rules.limits);
    json["taps_from"] = name_of(limits.taps_from);
    json["reaction"] = limits.rules.limits.reaction_frames;
    json["reaction_from"] = name_of(limits.reaction_from);
    json["text"] = describe(limits);
    return json;
}

Json json_of(const GameReview& game) {
    const GameTally& tally = game.tally;
    Json json;
    json["source"] = game.origin;
    json["player"] = game.player;
    json["game"] = game.game;
    json["limits"] = json_of(game.limits);
    json["pieces"] = game.moves.size();
    json["lines"] = tally.lines;
    json["points"] = tally.points;
    json["tetris_rate"] = tetris_rate(tally.tetrises, tally.lines);
    json["burns"] = tally.burns();
    json["droughts"] = tally.droughts;
    json["longest_drought"] = tally.longest_drought;
    json["gaps"] = tally.gaps;
    json["total_loss"] = rounded(tally.total_loss);
    json["mean_loss"] = rounded(tally.mean_loss);
    json["mean_severity"] = rounded(tally.mean_severity);
    for (const Grade grade : kGrades)
        json["grades"][std::string(name_of(grade))] = tally.grades[static_cast<int>(grade)];
    json["worst"] = game.worst;
    Json& moves = json["moves"] = Json::array();
    for (const MoveReview& move : game.moves) moves.push_back(json_of(move));
    return json;
}

}  // namespace

std::string format_review_json(const Review& review) {
    Json json;
    json["version"] = kReviewVersion;
    json["file"] = review.file;
    json["judge"] = review.judge;
    json["unit"] = review.in_points ? "points" : "rating";
    json["warnings"] = review.warnings;
    Json& games = json["games"] = Json::array();
    for (const GameReview& game : review.games) games.push_back(json_of(game));
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace longbar
