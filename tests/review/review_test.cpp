#include "review/judge/review.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>

#include "arena/game.hpp"
#include "arena/recorded_moves.hpp"
#include "arena/statistics.hpp"
#include "core/drops.hpp"
#include "host/record_files.hpp"
#include "host/shipped_players.hpp"
#include "nes/reach.hpp"
#include "review/judge/appraisal.hpp"
#include "review/report/report.hpp"
#include "review/report/review_json.hpp"
#include "support/boards.hpp"
#include "support/files.hpp"
#include "support/reviewed_game.hpp"

namespace longbar {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

Turn upright_bar(const Board& board, int column, int level) {
    return {.board = board, .placement = dropped(board, first_orientation(Piece::I), column), .level = level};
}

Board tower(int rows) {
    Board board;
    for (int column = 0; column < 3; ++column) board.columns[column] = (Column{1} << rows) - 1;
    return board;
}

const Board kReadyForTetris = drawn_board("#########.#########.#########.#########.");

class EachJudge : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Review, EachJudge, testing::Values("champion", "dt20"));

TEST_P(EachJudge, RanksAPlantedBlunderWorst) {
    const auto judge = shipped(GetParam());
    const GameReview review = reviewed(played(*judge, {}, 60, 33), *judge);
    EXPECT_EQ(review.worst, std::vector<std::size_t>{33});
    EXPECT_GE(review.moves[33].grade(), Grade::Mistake);
    EXPECT_NE(review.moves[33].best, review.moves[33].turn.placement);
}

TEST_P(EachJudge, FindsNoLossInItsOwnGame) {
    const auto judge = shipped(GetParam());
    for (const InputLimits limits : {InputLimits{}, InputLimits{12, false, 18}, InputLimits{30, true, 18}}) {
        const GameReview review = reviewed(played(*judge, {.limits = limits}, 40), *judge);
        EXPECT_EQ(review.tally.total_loss, 0);
        EXPECT_EQ(review.limits.rules.limits, limits);
        EXPECT_EQ(review.limits.taps_from, LimitSource::Record);
    }
}

TEST_P(EachJudge, SuggestsOnlyWhatTheLimitsAllowAndStillGradesAMoveBeyondThem) {
    const GameRecord record{.turns = {upright_bar(tower(12), 0, 19)}};
    const Rules slow{.limits = {.tap_hz = 6}};
    Executor serial;
    const auto limits = settle_limits(record, slow, {true, true});
    const MoveReview move = review_game(record, *shipped(GetParam()), limits, serial).moves[0];
    EXPECT_FALSE(move.reachable);
    EXPECT_GT(move.loss, 0);
    EXPECT_TRUE(move_to(situation_of(record.turns[0], slow), move.best));
}

TEST_P(EachJudge, IgnoresANextPieceThatCameTooLateToBeSeen) {
    const auto judge = shipped(GetParam());
    std::set<double> losses;
    for (const Piece next : kPieces) {
        GameRecord record{.turns = {upright_bar(kReadyForTetris, 5, 29)}};
        record.turns[0].next = next;
        losses.insert(reviewed(record, *judge).moves[0].loss);
    }
    EXPECT_THAT(losses, testing::ElementsAre(testing::Gt(0)));
}

TEST(Review, TheDefaultTapRateIsTheSlowestThatReachesThePlayersMoves) {
    GameRecord record{.turns = {upright_bar({}, 5, 19), upright_bar(tower(11), 0, 19)}};
    EXPECT_EQ(settle_limits(record, base_rules(record)).rules.limits.tap_hz, kSlowestHumanTapRate)
        << "one odd move does not set the hands";
    record.turns.push_back(record.turns.back());
    const ReviewRules limits = settle_limits(record, base_rules(record));
    EXPECT_EQ(limits.taps_from, LimitSource::Default);
    EXPECT_EQ(limits.rules.limits.reaction_frames, 18);
    Situation situation = situation_of(record.turns[1], limits.rules);
    EXPECT_TRUE(move_to(situation, record.turns[1].placement));
    ASSERT_GT(situation.rules.limits.tap_hz--, kSlowestHumanTapRate);
    EXPECT_FALSE(move_to(situation, record.turns[1].placement));
}

TEST(Review, AMoveThatNoHandReachesDoesNotRaiseTheTapRate) {
    const GameRecord record{.turns = {3, upright_bar(tower(16), 0, 29)}};
    EXPECT_EQ(settle_limits(record, base_rules(record)).rules.limits.tap_hz, kSlowestHumanTapRate);
}

TEST(Review, CountsTetrisesBurnsAndDroughtsAndAGapEndsADrought) {
    const Turn square{.placement = dropped({}, first_orientation(Piece::O), 4), .level = 18};
    GameRecord record{.turns = {upright_bar(kReadyForTetris, 9, 18), upright_bar(drawn_board("#########."), 9, 18)}};
    record.turns.insert(record.turns.end(), 14 + 12, square);
    record.turns[2 + 14].after_gap = true;
    const GameTally tally = reviewed(record, *shipped("dt20")).tally;
    EXPECT_EQ(tally.tetrises, 1);
    EXPECT_EQ(tally.burns(), 1);
    EXPECT_EQ(tally.points, (1200 + 40) * 19);
    EXPECT_EQ(tally.droughts, 1);
    EXPECT_EQ(tally.longest_drought, 14);
    EXPECT_EQ(tally.gaps, 1);
}

TEST(Review, TheNextPieceIsNotGuessedAcrossAGap) {
    GameRecord record{.turns = {3, upright_bar({}, 0, 18)}};
    record.turns[2].after_gap = true;
    const std::vector<Situation> situations = situations_of(record, {});
    EXPECT_EQ(situations[0].next, Piece::I);
    EXPECT_EQ(situations[1].next, std::nullopt);
}

TEST(Review, GradesRiseWithTheShareOfATetrisLost) {
    EXPECT_EQ(grade_of(0), Grade::Best);
    EXPECT_EQ(grade_of(0.05), Grade::Good);
    EXPECT_EQ(grade_of(0.2), Grade::Inaccuracy);
    EXPECT_EQ(grade_of(0.5), Grade::Mistake);
    EXPECT_EQ(grade_of(7), Grade::Blunder);
}

// Only the elite games reach level 29, where any slip risks much more, so the comparison ends there.
TEST(Review, EliteMovesWeighLessThanAmateurOnesAtTheSameSpeeds) {
    const auto path = reference_path("human/placements.csv");
    if (!path) GTEST_SKIP() << "the games of people are not here";
    const auto judge = shipped("champion");
    const std::vector<GameRecord> records = read_records(*path).value();
    std::array<std::vector<double>, 2> weights;
    for (const GameRecord& record : records) {
        const bool elite = summary_of(record).lines > 300;
        for (const MoveReview& move : reviewed(record, *judge).moves) {
            if (move.turn.level < 29) weights[elite].push_back(move.weight);
        }
    }
    ASSERT_EQ(weights[1].size(), 593 + 589);
    EXPECT_LT(estimate(weights[1]).mean, estimate(weights[0]).mean);
}

TEST(Review, NoFirstMoveIsABlunder) {
    const auto judge = shipped("champion");
    const Situation start{.piece = Piece::Z, .next = Piece::I, .level = 18};
    const Appraisal appraisal(start, {}, *judge);
    for (const Move move : legal_moves(start)) EXPECT_LT(grade_of(appraisal.cost(move).weight), Grade::Blunder);
}

TEST(Review, AStoredGameReadsBackWhole) {
    const auto judge = shipped("dt20");
    const GameReview game = reviewed(played(*shipped("dellacherie"), {.limits = {12, false, 18}}, 40, 20), *judge);
    const auto text = format_game_json(game);
    EXPECT_EQ(format_game_json(game_review_of(nlohmann::ordered_json::parse(text)).value()), text);
}

TEST(Review, AReviewOfTheFirstReleaseStillOpens) {
    const auto stored =
        nlohmann::ordered_json::parse(contents_of(source_path("tests/data/fuzz/reviews/version1.json")));
    const nlohmann::ordered_json& old = stored["games"][0];
    const nlohmann::ordered_json now = json_of(game_review_of(old).value());
    for (const char* key : {"pieces", "lines", "points", "burns", "grades", "worst"})
        EXPECT_EQ(now[key], old[key]) << key;
    for (const auto& [key, value] : old["moves"][3].items()) EXPECT_EQ(now["moves"][3][key], value) << key;
    EXPECT_GT(now["accuracy"], 0);
}

// A game of ten moves, of which some have this habit.
GameReview with_errors(int errors, Habit habit, int level) {
    GameReview game{.moves = {10, MoveReview{.turn = upright_bar(tower(level == 18 ? 2 : 10), 5, level)}}};
    for (MoveReview& move : std::span(game.moves).first(errors)) {
        move.weight = 9;
        move.diagnosis = Diagnosis{habit};
    }
    count_up(game);
    return game;
}

TEST(Summary, RanksHabitsByCostAndSplitsAccuracyByLevelAndHeight) {
    const ReviewSummary all(std::array{with_errors(1, Habit::NeedlessBurn, 18), with_errors(3, Habit::Holes, 18),
                                       with_errors(2, Habit::FallsShort, 19), with_errors(6, Habit::LowLeft, 19)});
    ASSERT_EQ(all.people().size(), 1);
    const PlayerSummary& summary = all.people()[0].summary;
    EXPECT_NEAR(*summary.accuracy().mean(), 0.7, 0.01);
    ASSERT_EQ(summary.habits().size(), 3);
    EXPECT_EQ(summary.habits()[0].habit, Habit::LowLeft);
    EXPECT_EQ(summary.habits()[0].examples[0].game, 3);
    EXPECT_EQ(summary.habits()[2].habit, Habit::FallsShort);
    EXPECT_EQ(summary.cost_of(ErrorKind::Stacking).count, 9);
    ASSERT_EQ(summary.by_level().size(), 2);
    EXPECT_EQ(summary.by_level()[1].label(), "19-28");
    EXPECT_NEAR(*summary.by_level()[1].accuracy.mean(), 0.6, 0.01);
    EXPECT_EQ(summary.by_height()[0].label(), "0-4");
    EXPECT_NEAR(*summary.by_height()[0].accuracy.mean(), 0.8, 0.01);
}

TEST(Summary, RanksHabitsByThePointsBeyondWhatIsUsual) {
    GameReview game = with_errors(3, Habit::RoughSurface, 18);
    game.moves[2].diagnosis->habit = Habit::BlockedWell;
    game.moves[0].loss = game.moves[1].loss = 5'500;
    game.moves[2].loss = 10'000;
    game.in_points = true;
    game.limits.care = Care{.moves = 10};
    const std::vector habits = ReviewSummary(std::array{game, game}).people()[0].summary.habits();
    ASSERT_EQ(habits.size(), 2);
    EXPECT_EQ(habits[0].habit, Habit::BlockedWell);
    EXPECT_EQ(habits[0].points, 10'000);
    EXPECT_EQ(habits[1].points, 11'000);
    EXPECT_GT(habits[1].usual_points, habits[0].usual_points);
}

TEST(Summary, SeesATrendOnlyWhereItStandsOutOfTheScatter) {
    const auto trend = [](std::initializer_list<int> errors) {
        ReviewSummary summary;
        for (const int count : errors) summary.add(with_errors(count, Habit::Holes, 18));
        return summary.everyone().trend().direction;
    };
    EXPECT_EQ(trend({6, 5, 5, 3, 2}), "improving");
    EXPECT_EQ(trend({1, 3, 3, 5, 6}), "declining");
    EXPECT_EQ(trend({6, 1, 5, 2, 4}), "steady");
    EXPECT_EQ(trend({6, 1}), "");
}

TEST(Review, NamesStayTextInEveryReport) {
    const auto judge = shipped("dt20");
    GameRecord record = played(*judge, {}, 3);
    record.origin = "</script><img src=x>\x1b[2J\xff";
    const Review review{record.origin, record.origin, false, {reviewed(record, *judge)}};
    EXPECT_THAT(format_review_html(review, "", ""), Not(HasSubstr("<img")));
    EXPECT_THAT(format_review_text(review), Not(HasSubstr("\x1b")));
    EXPECT_THAT(json::parse(format_review_json(review))["file"].get<std::string>(), HasSubstr("</script><img src=x>"));
}

}  // namespace
}  // namespace longbar
