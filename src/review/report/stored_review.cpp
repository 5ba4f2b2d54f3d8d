#include <nlohmann/json.hpp>

#include "core/notation.hpp"
#include "core/text.hpp"
#include "nes/console.hpp"
#include "review/explain/marks.hpp"
#include "review/report/review_json.hpp"

namespace longbar {

namespace {

using Json = nlohmann::ordered_json;

constexpr double kMaxFigure = 1e18;

// Reads an object's members without exceptions. A member that is missing or null is absent; the first that is wrong
// is remembered.
class Members {
public:
    Members(const Json& object, Status& status) : object_(object), status_(status) {}

    const Json& operator[](const char* key) const {
        static const Json kNull;
        const auto found = object_.find(key);
        return found == object_.end() ? kNull : *found;
    }

    Members inner(const char* key) const { return {(*this)[key], status_}; }

    template <class Number>
    std::optional<Number> number(const char* key, double most) const {
        const Json& value = (*this)[key];
        if (value.is_number() && value.get<double>() >= 0 && value.get<double>() <= most) return value.get<Number>();
        if (!value.is_null()) refuse(fail("{} is not a number from 0 to {}", key, most));
        return std::nullopt;
    }

    std::string text(const char* key) const {
        const Json& value = (*this)[key];
        if (!value.is_string() && !value.is_null()) refuse(fail("{} is not text", key));
        return value.is_string() ? value.get<std::string>() : std::string();
    }

    bool is(const char* key, bool value) const { return (*this)[key] == Json(value); }

    template <class Value>
    Value parsed(const char* key, Result<Value> (*parse)(std::string_view)) const {
        const Result<Value> value = at(key, parse(text(key)));
        if (!value) refuse(tl::unexpected(value.error()));
        return value.value_or(Value{});
    }

    template <class Value>
    std::optional<Value> parsed_or_null(const char* key, Result<Value> (*parse)(std::string_view)) const {
        return (*this)[key].is_null() ? std::nullopt : std::optional(parsed(key, parse));
    }

    template <class Value, std::size_t Count>
    std::optional<Value> named(const char* key, const std::array<Value, Count>& values) const {
        const std::string name = text(key);
        for (const Value value : values) {
            if (name_of(value) == name) return value;
        }
        return std::nullopt;
    }

    void refuse(Status status) const {
        if (status_) status_ = std::move(status);
    }

private:
    const Json& object_;
    Status& status_;
};

ReviewRules limits_of(const Members& json) {
    ReviewRules limits{default_rules(json.parsed("rules", parse_rule_set)),
                       json.named("taps_from", kLimitSources).value_or(LimitSource::Default),
                       json.named("reaction_from", kLimitSources).value_or(LimitSource::Default),
                       {json.number<int>("tucks", kMaxReactionFrames).value_or(0),
                        json.number<int>("delay", kMaxReactionFrames).value_or(0)}};
    limits.misdrops_from = json.named("misdrops_from", kLimitSources).value_or(LimitSource::Default);
    Rules& rules = limits.rules;
    const auto hands = with_taps({}, json.text("taps"));
    if (!hands) json.refuse(tl::unexpected(hands.error()));
    rules.limits = hands.value_or(InputLimits{});
    rules.limits.reaction_frames = json.number<int>("reaction", kMaxReactionFrames).value_or(0);
    rules.region = json.named("region", kRegions).value_or(Region::Ntsc);
    rules.limits.misdrops = json.number<double>("misdrops", 1).value_or(0);
    rules.goal = json.number<std::int64_t>("goal", kMaxScore);
    rules.killscreen = json.number<int>("killscreen", kMaxLevel);

    const Members flags = json.inner("flags");
    const auto number = [&](const char* key, std::int64_t otherwise, std::int64_t most) {
        return std::clamp<std::int64_t>(parse_integer(flags.text(key)).value_or(otherwise), 0, most);
    };
    rules.start_level = static_cast<int>(number("level", rules.start_level, kMaxLevel));
    rules.height = static_cast<int>(number("height", kRows, kRows));
    rules.max_lines = number("max-lines", rules.max_lines, kNoLineCap);
    if (rules.max_lines == 0) rules.max_lines = kNoLineCap;
    rules.preview = rules.preview && flags.text("no-preview").empty();
    rules.limits.quick_tap = !flags.text("quick-tap").empty();
    rules.limits.plain_moves = !flags.text("plain-moves").empty();
    json.refuse(validate(rules));
    return limits;
}

void read_hands(const Members& json, ReviewRules& limits) {
    constexpr double kMostHz = 1e6;
    limits.rhythm = {json.number<double>("left_hz", kMostHz), json.number<double>("right_hz", kMostHz),
                     json.number<double>("spread_hz", kMostHz), json.number<double>("charge_kept", 1)};
    if (const auto judgement = json.number<double>("judgement", 1)) {
        limits.care = {.judgement = *judgement,
                       .misdrops = json.number<double>("misdrops", 1).value_or(0),
                       .moves = json.number<std::int64_t>("moves", kMaxReviewedMoves).value_or(1)};
    }
}

GameEnding ending_in(const Members& json, const GameReview& game) {
    GameEnding ending = plain_ending(game.moves.back().turn, game.limits.rules);
    if (json["kind"].is_null()) return ending;
    for (const Ending kind : {Ending::Unfinished, Ending::TopOut, Ending::LineCap}) {
        if (name_in_review(kind) == json.text("kind")) ending.kind = kind;
    }
    const auto last = static_cast<double>(game.moves.size() - 1);
    return {ending.kind, json.number<std::size_t>("move", last), json.number<std::size_t>("no_return", last),
            json.text("text")};
}

std::optional<Chances> forecast_in(const Members& json) {
    if (json["score_p50"].is_null()) return std::nullopt;
    const auto score = [&](const char* key) { return json.number<std::int64_t>(key, kMaxFigure).value_or(0); };
    return Chances{score("score_p10"), score("score_p50"), score("score_p90"),
                   json.number<double>("goal", 1).value_or(0), json.number<double>("topout_soon", 1).value_or(0)};
}

std::optional<Diagnosis> diagnosis_of(const Members& json, Status& status) {
    const auto info = std::ranges::find(kHabits, json.text("habit"), &HabitInfo::id);
    if (info == kHabits.end()) return std::nullopt;
    Diagnosis found{static_cast<Habit>(info - kHabits.begin()), json.text("reason"),
                    json.parsed_or_null("follow_up", parse_cells), json.parsed_or_null("played_follow_up", parse_cells),
                    json.number<double>("loss_without_next", kMaxFigure).value_or(0)};
    found.cause = json.named("cause", kCauses);
    found.meant = json.parsed_or_null("meant", parse_cells);
    found.highlight = json.parsed("highlight", parse_marks);
    for (const Json& each : json["alternatives"]) {
        const Members other(each, status);
        found.alternatives.push_back(
            {other.parsed("cells", parse_cells), other.number<double>("loss", kMaxFigure).value_or(0)});
    }
    return found;
}

Result<MoveReview> move_of(const Json& object) {
    Status status;
    const Members json(object, status);
    MoveReview move{.turn = {.board = json.parsed("board", parse_board),
                             .placement = json.parsed("cells", parse_cells),
                             .next = json.parsed_or_null("next", parse_piece),
                             .level = json.number<int>("level", kMaxLevel),
                             .lines = json.number<std::int64_t>("lines", kMaxCounter),
                             .score = json.number<std::int64_t>("score", kMaxCounter),
                             .das_charge = json.number<std::uint8_t>("charge", kFullCharge).value_or(0),
                             .frame = json.number<std::int64_t>("frame", kMaxCounter).value_or(0),
                             .after_gap = json.is("after_gap", true),
                             .seconds = json.number<double>("seconds", kMaxFigure)},
                    .best = json.parsed("best", parse_cells),
                    .loss = json.number<double>("loss", kMaxFigure).value_or(0),
                    .severity = json.number<double>("severity", kMaxFigure).value_or(0),
                    .reachable = !json.is("reachable", false),
                    .excuse = json.named("excused", kExcuses),
                    .goal = json.number<std::int64_t>("goal", kMaxScore),
                    .forecast = forecast_in(json.inner("forecast")),
                    .win_chance = json.number<double>("win_chance", 1)};
    for (const Json& each : json["path"]) {
        const Members point(each, status);
        move.turn.path.push_back(
            {point.parsed("cells", parse_cells), point.number<float>("seconds", kMaxFigure).value_or(0)});
    }
    move.weight = json.number<double>("weight", kMaxFigure).value_or(move.severity);
    if (!move.excuse) move.diagnosis = diagnosis_of(json, status);
    LONGBAR_CHECK(status);
    return move;
}

}  // namespace

Result<GameReview> game_review_of(const Json& json) {
    Status status;
    const Members members(json, status);
    const Json& moves = members["moves"];
    if (!moves.is_array() || moves.empty() || moves.size() > kMaxReviewedMoves) {
        return fail("not a reviewed game; expected from 1 to {} moves", with_commas(kMaxReviewedMoves));
    }
    GameReview game{.origin = members.text("source"),
                    .player = members.number<int>("player", kMaxNumbering).value_or(1),
                    .game = members.number<int>("game", kMaxNumbering).value_or(1),
                    .limits = limits_of(members.inner("limits")),
                    .file = members.text("file"),
                    .screen_score = members.number<std::int64_t>("screen_score", kMaxFigure),
                    .soft_drop_points = members.number<std::int64_t>("soft_drop_points", kMaxFigure),
                    .fields = members.number<int>("fields", kMaxNumbering).value_or(1)};
    read_hands(members.inner("hands"), game.limits);
    if (const Members rival = members.inner("rival"); !rival["player"].is_null()) {
        game.rival = {rival.number<int>("player", kMaxNumbering).value_or(1),
                      rival.number<int>("game", kMaxNumbering).value_or(1)};
    }
    for (const Json& each : moves) {
        LONGBAR_TRY(move, at(fmt::format("move {}", game.moves.size() + 1), move_of(each)));
        game.moves.push_back(std::move(move));
    }
    game.ending = ending_in(members.inner("ending"), game);
    // Before a game named its unit, it showed in a severity that was the loss in tetrises.
    const auto is_in_points = [](const MoveReview& move) {
        return std::abs(move.severity - move.loss / clear_points(4, move.turn.level.value_or(0))) < 1e-3 ||
               !move.turn.level;
    };
    game.in_points =
        members["unit"].is_null() ? std::ranges::all_of(game.moves, is_in_points) : members.text("unit") == "points";
    LONGBAR_CHECK(status);
    count_up(game);
    return game;
}

}  // namespace longbar
