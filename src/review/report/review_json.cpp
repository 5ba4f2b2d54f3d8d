#include "review/report/review_json.hpp"

#include <nlohmann/json.hpp>

#include "arena/statistics.hpp"
#include "core/notation.hpp"
#include "core/or_null.hpp"
#include "review/explain/marks.hpp"
#include "review/report/report.hpp"

namespace longbar {

namespace {

using Json = nlohmann::ordered_json;

constexpr int kReviewVersion = 1;

Json cells_or_null(std::optional<Placement> placement) { return placement ? Json(format_cells(*placement)) : Json(); }

// A file's name need not be UTF-8.
std::string on_one_line(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json json_of(const ReviewRules& limits) {
    Json json;
    json["rules"] = name_of(limits.rules.set);
    json["region"] = name_of(limits.rules.region);
    json["misdrops"] = limits.rules.limits.misdrops;
    json["misdrops_from"] = name_of(limits.misdrops_from);
    json["goal"] = or_null(limits.rules.goal);
    json["taps"] = taps_name(limits.rules.limits);
    json["taps_from"] = name_of(limits.taps_from);
    json["reaction"] = limits.rules.limits.reaction_frames;
    json["reaction_from"] = name_of(limits.reaction_from);
    json["text"] = describe(limits);
    json["guess"] = limits.is_guess();
    json["killscreen"] = or_null(limits.rules.killscreen);
    json["tucks"] = limits.skill.tuck_frames;
    json["delay"] = limits.skill.delay_frames;
    for (const auto& [name, value] : fields_of(limits)) json["flags"][name] = value;
    return json;
}

Json json_of(const std::vector<PlayerSummary::Band>& bands) {
    Json json = Json::array();
    for (const PlayerSummary::Band& band : bands) {
        json.push_back({{"from", band.from},
                        {"to", band.to},
                        {"label", band.label()},
                        {"moves", band.accuracy.moves},
                        {"accuracy", or_null(band.accuracy.mean())}});
    }
    return json;
}

Json json_of(const GameStatistics& statistics) {
    Json phases = Json::array();
    for (const auto& [label, clears, pace] : statistics.phases()) {
        phases.push_back({{"label", label},
                          {"lines", clears.lines},
                          {"points", clears.points},
                          {"tetris_rate", rounded(tetris_rate(clears.tetrises, clears.lines))},
                          {"pace", or_null(pace)}});
    }
    return {{"clip", statistics.is_clip()},
            {"transition_score", or_null(statistics.transition_score())},
            {"pace", or_null(statistics.pace())},
            {"phases", std::move(phases)}};
}

void add_hands(const HandsShown& shown, Json& json) {
    const std::optional<Estimate> strength = shown.strength();
    json["strength"] = strength ? Json(std::llround(strength->mean)) : Json();
    json["strength_ci95"] = strength ? Json(std::llround(strength->ci95)) : Json();
    json["hands"] = Json();
    if (shown.is_empty()) return;
    const InputLimits hands = shown.hands();
    const Rhythm rhythm = shown.rhythm();
    const std::optional<Ability> ability = shown.ability();
    json["hands"] = {{"das", hands.das},
                     {"tap_hz", hands.das ? Json() : Json(hands.tap_hz)},
                     {"left_hz", or_null(rhythm.left_hz)},
                     {"right_hz", or_null(rhythm.right_hz)},
                     {"spread_hz", or_null(rhythm.spread_hz)},
                     {"charge_kept", or_null(rhythm.charge_kept)},
                     {"misdrops", ability ? Json(hands.misdrops) : Json()},
                     {"judgement", ability ? Json(ability->judgement) : Json()},
                     {"moves", ability ? Json(ability->moves) : Json()},
                     {"text", shown.text()}};
}

}  // namespace

Json json_of(const std::vector<UnreadPart>& parts) {
    Json json = Json::array();
    for (const auto& [player, from, to, reason, file] : parts)
        json.push_back(
            {{"player", player}, {"from", rounded(from)}, {"to", rounded(to)}, {"reason", reason}, {"file", file}});
    return json;
}

Json json_of(const std::vector<PathPoint>& path) {
    Json json = Json::array();
    for (const auto& [placement, seconds] : path)
        json.push_back({{"cells", format_cells(placement)}, {"seconds", rounded(seconds)}});
    return json;
}

Json json_of(const Chances& chances) {
    return {{"score_p10", chances.score_p10},
            {"score_p50", chances.score_p50},
            {"score_p90", chances.score_p90},
            {"goal", rounded(chances.goal)},
            {"topout_soon", rounded(chances.top_out_soon)}};
}

Json json_of(const MoveReview& move) {
    const Turn& turn = move.turn;
    Json json;
    json["piece"] = std::string(1, letter_of(turn.placement.piece()));
    json["next"] = turn.next ? Json(std::string(1, letter_of(*turn.next))) : Json();
    json["level"] = or_null(turn.level);
    json["lines"] = or_null(turn.lines);
    json["score"] = or_null(turn.score);
    json["frame"] = turn.frame;
    json["board"] = format_board(turn.board);
    json["cells"] = format_cells(turn.placement);
    json["best"] = format_cells(move.best);
    json["loss"] = rounded(move.loss);
    json["severity"] = rounded(move.severity);
    json["weight"] = rounded(move.weight);
    json["grade"] = name_of(move.grade());
    json["reachable"] = move.reachable;
    json["after_gap"] = turn.after_gap;
    json["seconds"] = turn.seconds ? Json(rounded(*turn.seconds)) : Json();
    json["charge"] = turn.das_charge;
    json["accuracy"] = move.excuse ? Json() : Json(rounded(accuracy_of(move.weight)));
    json["excused"] = move.excuse ? Json(name_of(*move.excuse)) : Json();
    json["reason"] = move.reason().empty() ? Json() : Json(move.reason());
    const std::optional<Diagnosis>& found = move.diagnosis;
    json["kind"] = found ? Json(name_of(found->kind())) : Json();
    json["habit"] = found ? Json(info_of(found->habit).id) : Json();
    json["follow_up"] = found ? cells_or_null(found->follow_up) : Json();
    json["played_follow_up"] = found ? cells_or_null(found->played_follow_up) : Json();
    json["loss_without_next"] = found ? Json(found->loss_without_next) : Json();
    json["cause"] = found && found->cause ? Json(name_of(*found->cause)) : Json();
    json["meant"] = found ? cells_or_null(found->meant) : Json();
    json["highlight"] = found && found->highlight != Board{} ? Json(format_marks(found->highlight)) : Json();
    json["path"] = json_of(turn.path);
    json["goal"] = or_null(move.goal);
    json["forecast"] = move.forecast ? json_of(*move.forecast) : Json();
    json["win_chance"] = or_null(move.win_chance);
    Json& alternatives = json["alternatives"] = Json::array();
    if (!found) return json;
    for (const auto& [placement, loss] : found->alternatives) {
        alternatives.push_back({{"cells", format_cells(placement)}, {"loss", loss}});
    }
    return json;
}

Json figures_of(const GameReview& game) {
    const GameTally& tally = game.tally;
    Json json;
    json["source"] = game.origin;
    json["player"] = game.player;
    json["game"] = game.game;
    json["file"] = game.file;
    json["accuracy"] = or_null(tally.accuracy.mean());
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
    for (const ErrorKind kind : kErrorKinds)
        json["kinds"][std::string(name_of(kind))] = tally.kinds[static_cast<int>(kind)];
    json["excused"] = tally.excused;
    json["screen_score"] = or_null(game.screen_score);
    json["soft_drop_points"] = or_null(game.soft_drop_points);
    json["notes"] = notes_on(game);
    json["worst"] = game.worst;
    json["unit"] = game.in_points ? "points" : "rating";
    json["agreement"] =
        tally.accuracy.moves > 0 ? Json(rounded(tally.agreed / static_cast<double>(tally.accuracy.moves))) : Json();
    HandsShown shown;
    shown.add(game.limits, std::ssize(game.moves));
    add_hands(shown, json);
    json["ending"] = {{"kind", name_in_review(game.ending.kind)},
                      {"move", or_null(game.ending.move)},
                      {"no_return", or_null(game.ending.no_return)},
                      {"text", game.ending.text}};
    json["statistics"] = json_of(game.statistics);
    json["fields"] = game.fields;
    json["rival"] = game.rival ? Json{{"player", game.rival->player}, {"game", game.rival->game}} : Json();
    return json;
}

Json json_of(const GameReview& game) {
    Json json = figures_of(game);
    Json& moves = json["moves"] = Json::array();
    for (const MoveReview& move : game.moves) moves.push_back(json_of(move));
    return json;
}

Json json_of(const PlayerSummary& summary) {
    Json json;
    json["games"] = summary.accuracies().size();
    json["moves"] = summary.accuracy().moves;
    json["accuracy"] = or_null(summary.accuracy().mean());
    json["by_level"] = json_of(summary.by_level());
    json["by_height"] = json_of(summary.by_height());
    for (const ErrorKind kind : kErrorKinds) {
        const PlayerSummary::Cost cost = summary.cost_of(kind);
        json["kinds"][std::string(name_of(kind))] = {{"count", cost.count}, {"cost", summary.share_of(cost)}};
    }
    json["habits"] = Json::array();
    for (const auto& [habit, cost, examples, points, usual_points] : summary.habits()) {
        const HabitInfo& info = info_of(habit);
        Json places = Json::array();
        for (const auto& example : examples) places.push_back({{"game", example.game}, {"move", example.move}});
        json["habits"].push_back({{"id", info.id},
                                  {"text", info.text},
                                  {"advice", info.advice},
                                  {"count", cost.count},
                                  {"cost", summary.share_of(cost)},
                                  {"points", or_null(points)},
                                  {"usual_points", or_null(usual_points)},
                                  {"examples", places}});
    }
    Json accuracies = Json::array();
    for (const auto& accuracy : summary.accuracies()) accuracies.push_back(or_null(accuracy));
    const PlayerSummary::Trend trend = summary.trend();
    json["trend"] = {{"accuracies", accuracies},
                     {"change", or_null(trend.change)},
                     {"direction", trend.direction.empty() ? Json() : Json(trend.direction)},
                     {"text", trend.text}};
    return json;
}

Json json_of(const ReviewSummary& summary) {
    Json json = json_of(summary.everyone());
    Json& players = json["players"] = Json::array();
    for (const auto& [name, own] : summary.people()) {
        Json& player = players.emplace_back(Json{{"name", name}, {"indices", own.games()}});
        add_hands(own.hands(), player);
        player.update(json_of(own));
    }
    return json;
}

Json json_of(const MatchMoment& standing) {
    return {{"seconds", rounded(standing.seconds)},
            {"chance", or_null(standing.chance)},
            {"lead", standing.lead},
            {"pace", {or_null(standing.pace[0]), or_null(standing.pace[1])}}};
}

Json json_of(const std::vector<Match>& matches) {
    Json json = Json::array();
    for (const Match& match : matches) {
        Json standings = Json::array();
        for (const MatchMoment& standing : match.standings) standings.push_back(json_of(standing));
        Json turns = Json::array();
        for (const Match::TurningPoint& turn : match.turning_points)
            turns.push_back({{"game", turn.game}, {"move", turn.move}, {"swing", turn.swing}});
        json.push_back({{"games", match.games},
                        {"winner", or_null(match.winner)},
                        {"text", match.text},
                        {"turning_points", std::move(turns)},
                        {"win_chance", std::move(standings)}});
    }
    return json;
}

std::string format_game_json(const GameReview& game) {
    // A move at a time, since a tree of them all takes twenty times the memory of their text.
    std::string text = on_one_line(figures_of(game));
    text.back() = ',';
    text += R"("moves":[)";
    for (const MoveReview& move : game.moves) text += (text.back() == '[' ? "" : ",") + on_one_line(json_of(move));
    return text + "]}";
}

Wrapping json_wrapping(const Review& review, const ReviewSummary& summary) {
    Json json;
    json["version"] = kReviewVersion;
    json["file"] = review.file;
    json["judge"] = review.judge;
    json["unit"] = review.in_points ? "points" : "rating";
    json["warnings"] = review.warnings;
    json["unread"] = json_of(review.unread);
    json["failed"] = Json::array();
    for (const auto& [file, error] : review.failed) json["failed"].push_back({{"file", file}, {"error", error}});
    json["summary"] = json_of(summary);
    json["matches"] = json_of(summary.matches());
    std::string text = on_one_line(json);
    text.back() = ',';
    return {text + R"("games":[)", "]}"};
}

std::string format_review_json(const Review& review) {
    auto [text, after] = json_wrapping(review, ReviewSummary(review.games));
    for (const GameReview& game : review.games) text += (text.back() == '[' ? "" : ",") + format_game_json(game);
    return text + after;
}

}  // namespace longbar
