#include "review/judge/review.hpp"

#include <algorithm>
#include <numeric>

#include "arena/recorded_moves.hpp"
#include "core/text.hpp"
#include "records/game_mode.hpp"
#include "review/judge/excuses.hpp"
#include "review/judge/judge.hpp"
#include "review/judge/situations.hpp"

namespace longbar {

namespace {

GameTally tally_of(std::span<const MoveReview> moves, const Rules& rules) {
    GameTally tally;
    int drought = 0;
    for (const MoveReview& move : moves) {
        Situation situation = situation_of(move.turn, rules);
        const Clear clear = play_move(situation, {move.turn.placement});
        tally.lines += clear.rows;
        tally.points += clear.points;
        if (clear.rows == 4) ++tally.tetrises;
        if (move.turn.after_gap) {
            ++tally.gaps;
            drought = 0;
        }
        drought = situation.piece == Piece::I ? 0 : drought + 1;
        if (drought == kDroughtPieces) ++tally.droughts;
        tally.longest_drought = std::max(tally.longest_drought, drought);
        tally.total_loss += move.loss;
        tally.mean_loss += move.loss / static_cast<double>(moves.size());
        tally.mean_severity += move.severity / static_cast<double>(moves.size());
        tally.accuracy.add(move);
        ++tally.grades[static_cast<int>(move.grade())];
        if (move.diagnosis) ++tally.kinds[static_cast<int>(move.diagnosis->kind())];
        if (move.excuse) ++tally.excused;
        if (!move.excuse && move.loss == 0) ++tally.agreed;
    }
    return tally;
}

std::vector<std::size_t> worst_of(std::span<const MoveReview> moves) {
    std::vector<std::size_t> order(moves.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::size_t move) { return moves[move].grade() == Grade::Best; });
    std::ranges::sort(order, {}, [&](std::size_t move) { return std::pair(-moves[move].loss, move); });
    order.resize(std::min(order.size(), kWorstMoves));
    return order;
}

// The screen's gain over the game, less the clears, if soft drops can account for it.
std::optional<std::int64_t> soft_drop_points(const GameRecord& record, const GameReview& game) {
    if (!game.screen_score || game.tally.gaps > 0 || game.limits.rules.set != RuleSet::Nes) return std::nullopt;
    const Turn& first = record.turns.front();
    if (!first.score && first.lines != 0) return std::nullopt;
    const std::int64_t rest = *game.screen_score - first.score.value_or(0) - game.tally.points;
    const std::int64_t most = kRows * (std::ssize(record.turns) + 3);  // the last pieces may be missing
    return rest >= 0 && rest <= most ? std::optional(rest) : std::nullopt;
}

}  // namespace

std::string_view name_of(Excuse excuse) { return excuse == Excuse::TopOut ? "top_out" : "aftermath"; }

std::string_view MoveReview::reason() const {
    if (diagnosis) return diagnosis->reason;
    if (!excuse) return {};
    return *excuse == Excuse::TopOut ? "Not graded: it is part of the pile that ended the game."
                                     : "Not graded: it is part of the scramble after a misdrop.";
}

void Accuracy::add(const MoveReview& move) {
    if (const auto accuracy = move.accuracy()) {
        ++moves;
        sum += *accuracy;
    }
}

std::optional<double> Accuracy::mean() const {
    return moves == 0 ? std::nullopt : std::optional(rounded(sum / static_cast<double>(moves)));
}

std::vector<std::string> notes_on(const GameReview& game) {
    std::vector<std::string> notes;
    if (game.limits.is_guess()) {
        notes.emplace_back("The limits are a guess, since the record shows too little of how the pieces moved.");
    }
    if (game.limits.skill.tuck_frames > 1) {
        notes.push_back(fmt::format("No tuck or spin is advised that must be timed to under {} frames.",
                                    game.limits.skill.tuck_frames));
    }
    if (game.soft_drop_points > 0) {
        notes.push_back(fmt::format("The screen shows {}, which includes {} for soft drops; only clears count here.",
                                    with_commas(game.screen_score.value_or(0)),
                                    counted(*game.soft_drop_points, "point")));
    }
    if (game.statistics.is_clip() && !game.moves.empty()) {
        notes.push_back(
            fmt::format("This is a clip, which starts with the game under way. The points count only its clears{}.",
                        knows_score(game.moves.front().turn) ? "" : ", and so do the forecasts"));
    } else if (game.ending.kind == Ending::Unfinished && !game.ending.text.empty()) {
        notes.emplace_back("This is a clip, which ends before the game does. The points count only its clears.");
    }
    if (const auto chased =
            std::ranges::find_if(game.moves, [](const MoveReview& move) { return move.goal.has_value(); });
        chased != game.moves.end() && !game.limits.rules.goal) {
        notes.push_back(fmt::format("From move {} it is judged for reaching {}, which beats the other player.",
                                    chased - game.moves.begin() + 1, with_commas(*chased->goal)));
    }
    if (game.tally.excused > 0) {
        notes.push_back(fmt::format("Not graded: {} after a misdrop or in the final top-out.",
                                    counted(game.tally.excused, "move")));
    }
    return notes;
}

Status check_reviewable(std::span<const GameRecord> records) {
    std::int64_t moves = 0;
    for (const GameRecord& record : records) moves += std::ssize(record.turns);
    if (moves == 0) return fail("there is no move to review");
    if (moves > static_cast<std::int64_t>(kMaxReviewedMoves)) {
        return fail("there are {} moves; a review takes at most {}", with_commas(moves),
                    with_commas(kMaxReviewedMoves));
    }
    return {};
}

Status check_gradable(const GameRecord& record) {
    if (!record.b_type) return check_standard_mode(record);
    return fail(
        "game {} of player {} is not graded: it is B-type, which is won by lines, and the judge plays for points",
        record.game, record.player);
}

std::vector<Situation> situations_of(const GameReview& game) {
    std::vector<Situation> situations;
    situations.reserve(game.moves.size());
    RunningScore score;
    for (const MoveReview& move : game.moves) {
        Situation& situation = situations.emplace_back(situation_of(move.turn, game.limits.rules));
        if (situation.reached_line_cap()) situation.rules.max_lines = kNoLineCap;
        score.fill(situation, move.turn);
    }
    return situations;
}

GameStatistics statistics_before(const GameReview& game) {
    GameStatistics statistics;
    if (!game.moves.empty() && !knows_score(game.moves.front().turn)) statistics.forget_score();
    return statistics;
}

MoveReview review_move(const Turn& turn, const Appraisal& appraisal, const Care& care) {
    const Situation& situation = appraisal.situation();
    const auto reached = move_to(situation, turn.placement);
    MoveReview review{.turn = turn, .best = turn.placement, .reachable = reached.has_value()};
    review.turn.next = situation.next;
    review.turn.das_charge = situation.das_charge;
    review.turn.path = std::vector<PathPoint>();
    if (situation.score < situation.rules.goal) review.goal = situation.rules.goal;
    const std::optional<Move>& advised = appraisal.advised();
    if (!advised) return review;

    const Move played = reached.value_or(Move{turn.placement, advised->das_charge});
    const Cost cost = appraisal.cost(played);
    review.loss = cost.loss;
    review.severity = cost.severity;
    review.weight = cost.weight;
    if (cost.shortfall > 0 || !reached) review.best = advised->placement;
    if (cost.is_flagged()) review.diagnosis = diagnose(appraisal, turn, played, cost.weight, care);
    if (review.diagnosis && review.diagnosis->cause == Cause::Hands) review.turn.path = turn.path;
    return review;
}

MoveReview review_turn(const Turn& turn, const Situation& situation, const ReviewRules& limits, const Player& judge,
                       const PersonForecaster& forecaster) {
    const Care care = turn.path.empty() ? Care{} : limits.care.value_or(Care{});  // so that `move` says the same
    MoveReview move = review_move(turn, Appraisal(situation, limits.skill, judge), care);
    if (const auto forecast = forecaster(situation)) move.forecast = chances_in(*forecast, situation.rules);
    return move;
}

GameReview assemble_review(const GameRecord& record, const ReviewRules& limits, std::vector<MoveReview> moves,
                           const Player& judge) {
    GameReview game{record.origin, record.player, record.game, limits, std::move(moves)};
    game.in_points = judge.rates_in_points();
    if (game.moves.empty()) return game;
    const std::vector<Situation> situations = situations_of(game);
    if (limits.rules.set == RuleSet::Nes)
        excuse_forced_moves(game.moves, limits.rules.timing(),
                            tops_out(game.moves.back().turn, situations.back(), judge));
    count_up(game);
    game.ending = ending_of(game.moves, situations, judge);
    game.screen_score = summary_of(record).score;
    game.soft_drop_points = soft_drop_points(record, game);
    return game;
}

void count_up(GameReview& game) {
    game.worst = worst_of(game.moves);
    game.tally = tally_of(game.moves, game.limits.rules);
    game.statistics = statistics_before(game);
    const std::vector<Situation> situations = situations_of(game);
    for (std::size_t move = 0; move < situations.size(); ++move)
        game.statistics.add(situations[move], game.moves[move].turn.placement);
}

GameReview review_game(const GameRecord& record, const Player& judge, const ReviewRules& limits, Executor& executor,
                       const std::function<void()>& on_move, std::optional<Chase> chase) {
    std::vector<Situation> situations = situations_to_judge(record, limits.rules);
    for (std::size_t index = 1; chase && !limits.rules.goal && index < situations.size(); ++index) {
        if (lock_time(record.turns[index - 1]) > chase->seconds && situations[index].score < chase->goal)
            situations[index].rules.goal = chase->goal;
    }
    const PersonForecaster forecaster(limits.ability(), at_a_glance(judge));
    std::vector<MoveReview> moves(situations.size());
    executor.for_each(situations.size(), [&](std::size_t index) {
        if (executor.stopping()) return;
        moves[index] = review_turn(record.turns[index], situations[index], limits, judge, forecaster);
        if (on_move) on_move();
    });
    if (executor.stopping()) return {};
    return assemble_review(record, limits, std::move(moves), judge);
}

}  // namespace longbar
