#include "api/drills.hpp"

#include "api/json.hpp"
#include "api/start_settings.hpp"
#include "core/checksum.hpp"
#include "core/notation.hpp"
#include "review/report/review_json.hpp"

namespace longbar::api {

namespace {

constexpr std::size_t kLeastDrills = 5;
constexpr std::size_t kPiecesKept = 100;
constexpr double kRetrySeconds = 60;
constexpr double kDaySeconds = 86'400;
constexpr std::array kRestDays{1, 3, 7, 21};
constexpr int kMaxTries = 1'000'000'000;

// A mistake leaves a mess, and the errors of the next few pieces belong to it.
constexpr std::size_t kAccidentMoves = 4;

bool is_aftershock(const GameReview& game, std::size_t index) {
    const auto before = std::span(game.moves).first(index).last(std::min(index, kAccidentMoves));
    return std::ranges::any_of(before, [](const MoveReview& move) { return move.grade() >= Grade::Mistake; });
}

// The moves that began an accident come first, and of those the worst.
std::vector<std::size_t> moves_to_drill(const GameReview& game) {
    std::vector<std::size_t> flagged;
    for (std::size_t index = 0; index < game.moves.size(); ++index) {
        if (game.moves[index].diagnosis) flagged.push_back(index);
    }
    std::ranges::stable_sort(flagged, {}, [&](std::size_t index) {
        return std::pair(is_aftershock(game, index), -game.moves[index].weight);
    });
    return flagged;
}

}  // namespace

Drill drill_of(const GameReview& game, std::size_t index) {
    const MoveReview& move = game.moves[index];
    const Turn& turn = move.turn;
    Situation situation = situations_of(game)[index];
    situation.rules.goal = move.goal;
    situation.das_charge = turn.das_charge;
    Drill drill{.move = index, .position = position_of(situation), .review = move};
    Fields& position = drill.position;
    Fields limits = fields_of(game.limits);
    limits.erase("goal");  // which may have been reached
    position.merge(limits);
    if (turn.next) drill.pieces = letter_of(*turn.next);
    drill.id = fmt::format("{:016x}", checksum(position["board"] + position["piece"] + drill.pieces));
    for (std::size_t later = index + 1; later < game.moves.size() && drill.pieces.size() < kPiecesKept; ++later) {
        const Turn& coming = game.moves[later].turn;
        if (coming.after_gap) break;
        if (later > index + 1 || !turn.next) drill.pieces += letter_of(coming.placement.piece());
    }
    return drill;
}

std::vector<Drill> drills_of(const GameReview& game) {
    const std::vector<std::size_t> flagged = moves_to_drill(game);
    std::vector<Drill> drills;
    const auto is_new_accident = [&](std::size_t index) {
        return !is_aftershock(game, index) && std::ranges::none_of(drills, [&](const Drill& drill) {
            return !drill.spare && std::max(drill.move, index) - std::min(drill.move, index) <= kAccidentMoves;
        });
    };
    const auto is_new_habit = [&](std::size_t index) {
        return std::ranges::none_of(drills, [&](const Drill& drill) {
            return drill.review.diagnosis->habit == game.moves[index].diagnosis->habit;
        });
    };
    const auto take = [&](std::size_t index, bool spare) {
        Drill drill = drill_of(game, index);
        drill.spare = spare;
        if (std::ranges::count(drills, drill.id, &Drill::id) == 0) drills.push_back(std::move(drill));
    };
    for (const std::size_t index : flagged) {
        const std::size_t most = game.moves[index].grade() >= Grade::Mistake ? kMaxDrillsOfAGame : kLeastDrills;
        if (drills.size() < most && is_new_accident(index)) take(index, false);
    }
    for (const std::size_t index : flagged) {
        if (is_new_habit(index)) take(index, drills.size() >= kMaxDrillsOfAGame || !is_new_accident(index));
    }
    return drills;
}

Result<Fields> start_of(Fields position) {
    RateRequest request;
    LONGBAR_CHECK(fill(request.flags(), position));
    LONGBAR_TRY(rules, request.game.rules());
    const int level = rules.start_level;
    std::int64_t lines = std::min<std::int64_t>(request.lines.value_or(0), kMaxStartLines);
    int start = level;
    if (rules.set != RuleSet::Research) {
        while (start >= 0 && level_at(start, lines) != level) --start;
    }
    if (start < 0) {
        start = level;
        lines %= 10;
    }
    for (const char* name : {"charge", "played", "tucks", "delay", "explain"}) position.erase(name);
    position["level"] = std::to_string(start);
    position["lines"] = std::to_string(lines);
    if (lines >= rules.max_lines) position["max-lines"] = "0";
    return position;
}

Result<DrillAnswer> answer_drill(const RateRequest& position, const NamedPlayer& judge) {
    LONGBAR_TRY(move, grade_played(position, judge));
    return DrillAnswer{move.reachable && move.grade() <= Grade::Good, std::move(move)};
}

DrillProgress after_answer(DrillProgress progress, bool passed, double now) {
    // Right after seeing the answer, a pass proves nothing.
    const bool early = progress.tries > 0 && now < progress.due;
    ++progress.tries;
    if (!passed) return {0, now + kRetrySeconds, progress.tries, progress.misses + 1};
    if (early || is_learnt(progress)) return progress;
    if (progress.step < std::ssize(kRestDays)) progress.due = now + kDaySeconds * kRestDays[progress.step];
    ++progress.step;
    return progress;
}

bool is_learnt(const DrillProgress& progress) { return progress.step > std::ssize(kRestDays); }

std::vector<std::size_t> due_drills(std::span<const DrillProgress> drills, double now) {
    std::vector<std::size_t> due;
    for (std::size_t index = 0; index < drills.size(); ++index) {
        const DrillProgress& drill = drills[index];
        if (!is_learnt(drill) && (drill.tries == 0 || drill.due <= now)) due.push_back(index);
    }
    std::ranges::stable_sort(
        due, {}, [&](std::size_t index) { return std::pair(drills[index].tries == 0, drills[index].step > 0); });
    return due;
}

Json json_of(const Drill& drill) {
    const Json move = longbar::json_of(drill.review);
    Json json{{"id", drill.id}, {"move", drill.move}, {"flags", drill.position}, {"played", move["cells"]}};
    for (const char* key : {"best", "kind", "habit", "reason", "severity", "weight"}) json[key] = move[key];
    json["pieces"] = drill.pieces;
    json["spare"] = drill.spare;
    return json;
}

Json json_of(const DrillAnswer& answer) { return {{"passed", answer.passed}, {"move", longbar::json_of(answer.move)}}; }

Json json_of(const DrillProgress& progress) {
    return {{"step", progress.step}, {"due", progress.due}, {"tries", progress.tries}, {"misses", progress.misses}};
}

Result<DrillProgress> drill_progress_of(const Json& json) {
    if (!json.is_object()) return fail("a drill's progress is not an object");
    const auto number = [&](const char* key, double most) {
        return json.contains(key) ? stored_number(json, key, {0, most}, "a drill's") : 0;
    };
    LONGBAR_TRY(step, number("step", kMaxTries));
    LONGBAR_TRY(due, number("due", kMaxCount));
    LONGBAR_TRY(tries, number("tries", kMaxTries));
    LONGBAR_TRY(misses, number("misses", kMaxTries));
    return DrillProgress{static_cast<int>(step), due, static_cast<int>(tries), static_cast<int>(misses)};
}

}  // namespace longbar::api
