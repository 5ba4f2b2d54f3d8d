#include <nlohmann/json.hpp>

#include "core/notation.hpp"
#include "core/text.hpp"
#include "nes/console.hpp"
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

std::optional<Diagnosis> diagnosis_of(const Members& json, Status& status) {
    const auto info = std::ranges::find(kHabits, json.text("habit"), &HabitInfo::id);
    if (info == kHabits.end()) return std::nullopt;
    Diagnosis found{static_cast<Habit>(info - kHabits.begin()), json.text("reason"),
                    json.parsed_or_null("follow_up", parse_cells), json.parsed_or_null("played_follow_up", parse_cells),
                    json.number<double>("loss_without_next", kMaxFigure).value_or(0)};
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
                    .excuse = json.named("excused", kExcuses)};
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
                    .soft_drop_points = members.number<std::int64_t>("soft_drop_points", kMaxFigure)};
    LONGBAR_CHECK(status);
    for (const Json& each : moves) {
        LONGBAR_TRY(move, at(fmt::format("move {}", game.moves.size() + 1), move_of(each)));
        game.moves.push_back(std::move(move));
    }
    count_up(game);
    return game;
}

}  // namespace longbar
