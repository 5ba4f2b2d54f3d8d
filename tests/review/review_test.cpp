#include "review/review.hpp"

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
#include "review/report.hpp"
#include "support/boards.hpp"
#include "support/files.hpp"
#include "support/program.hpp"
#include "web/page_files.hpp"

namespace longbar {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

std::unique_ptr<Player> shipped(const std::string& name) { return load_player(name, {.search_nodes = 300}).value(); }

// The drop that covers most empty cells.
Move most_holes(const Situation& situation) {
    const auto holes_after = [&](Move move) {
        Board board = situation.board;
        board.lock(move.placement);
        int holes = 0;
        for (const Column column : board.columns) holes += std::popcount(holes_of(column));
        return holes;
    };
    return std::ranges::max(legal_moves(situation), {}, holes_after);
}

GameRecord played(const Player& player, const Rules& rules, int pieces, std::optional<int> blunder_at = {}) {
    GameRecord record{.origin = "a game", .rules = rules};
    PlacementGame game(rules, Random(5));
    for (int piece = 0; piece < pieces; ++piece) {
        record.turns.push_back(piece == blunder_at ? game.play(most_holes(game.situation())) : *game.step(player));
    }
    return record;
}

GameReview reviewed(const GameRecord& record, const Player& judge) {
    Executor serial;
    return review_game(record, judge, settle_limits(record, base_rules(record), false, false), serial);
}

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
    const auto limits = settle_limits(record, slow, true, true);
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
    const GameRecord record{.turns = {2, upright_bar(tower(11), 0, 19)}};
    const ReviewRules limits = settle_limits(record, base_rules(record), false, false);
    EXPECT_EQ(limits.taps_from, LimitSource::Default);
    EXPECT_EQ(limits.rules.limits.reaction_frames, 18);
    Situation situation = situation_of(record.turns[1], limits.rules);
    EXPECT_TRUE(move_to(situation, record.turns[1].placement));
    ASSERT_GT(situation.rules.limits.tap_hz--, kSlowestHumanTapRate);
    EXPECT_FALSE(move_to(situation, record.turns[1].placement));
}

TEST(Review, AMoveThatNoHandReachesDoesNotRaiseTheTapRate) {
    const GameRecord record{.turns = {upright_bar(tower(16), 0, 29)}};
    EXPECT_EQ(settle_limits(record, base_rules(record), false, false).rules.limits.tap_hz, kSlowestHumanTapRate);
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

TEST(Review, EliteGamesLoseLessOfATetrisAMoveThanAmateurOnes) {
    const auto path = reference_path("human/placements.csv");
    if (!path) GTEST_SKIP() << "the games of people are not here";
    const auto judge = shipped("champion");
    const std::vector<GameRecord> records = read_records(*path).value();
    std::array<std::vector<double>, 2> severities;
    for (const GameRecord& record : records) {
        const bool elite = summary_of(record).lines > 300;
        for (const MoveReview& move : reviewed(record, *judge).moves) severities[elite].push_back(move.severity);
    }
    ASSERT_EQ(severities[1].size(), 2266 + 901);
    EXPECT_LT(estimate(severities[1]).mean, estimate(severities[0]).mean);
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

class ReviewCommand : public testing::Test {
protected:
    void SetUp() override {
        const GameRecord record = played(*shipped("dt20"), {.limits = {.tap_hz = 20}}, 40, 25);
        for (const char* name : {"game.games", "game.csv"})
            ASSERT_TRUE(write_records(scratch_.path(name), {&record, 1}));
    }

    Outcome review(const std::string& name, std::vector<std::string> flags) const {
        flags.insert(flags.begin(), {"review", scratch_.path(name), "--player", "dt20"});
        return run_longbar(flags);
    }

    Scratch scratch_;
};

TEST_F(ReviewCommand, TakesLimitsFromFlagsThenTheRecordThenADefault) {
    const auto limits = [&](const std::string& name, const std::vector<std::string>& flags) {
        return json::parse(review(name, flags).out)["games"][0]["limits"]["text"].get<std::string>();
    };
    EXPECT_EQ(limits("game.games", {"--json"}), "20 Hz (from the record), reaction 0 frames (from the record)");
    EXPECT_EQ(limits("game.games", {"--json", "--taps", "das"}), "DAS (as asked), reaction 0 frames (from the record)");
    EXPECT_THAT(limits("game.csv", {"--json"}), HasSubstr("own moves), reaction 18 frames (the default)"));
}

TEST_F(ReviewCommand, ReportsEachMoveWhateverTheThreadCount) {
    const std::string out = review("game.games", {"--json", "--threads", "1"}).out;
    EXPECT_EQ(out, review("game.games", {"--json", "--threads", "3"}).out);
    const json moves = json::parse(out)["games"][0]["moves"];
    ASSERT_EQ(moves.size(), 40);
    EXPECT_EQ(moves[0]["cells"], moves[0]["best"]);
    EXPECT_EQ(moves[0]["grade"], "best");
    EXPECT_GT(moves[25]["loss"], 0);
    EXPECT_THAT(review("game.games", {}).out, HasSubstr("Move 26: "));
}

TEST_F(ReviewCommand, WritesHtmlWhereThePageIsBuilt) {
    const Outcome outcome = review("game.games", {"--out", scratch_.path("review.html")});
    if (page_files().empty()) {
        EXPECT_TRUE(refused(outcome, "LONGBAR_PAGE"));
    } else {
        EXPECT_THAT(contents_of(scratch_.path("review.html")), HasSubstr("<title>Longbar review: game.games</title>"));
    }
}

TEST_F(ReviewCommand, RefusesBadInputInOneLine) {
    scratch_.write("cut.games", contents_of(scratch_.path("game.games")).substr(0, 60));
    scratch_.write("empty.csv", "board,cells\n");
    EXPECT_TRUE(refused(review("cut.games", {}), "cut.games"));
    EXPECT_TRUE(refused(review("empty.csv", {}), "empty.csv"));
    EXPECT_TRUE(refused(review("missing.csv", {}), "missing.csv"));
    EXPECT_TRUE(refused(review("game.csv", {"--out", scratch_.path("review.pdf")}), ".html"));
    EXPECT_TRUE(refused(review("game.csv", {"--taps", "99"}), "99"));
}

}  // namespace
}  // namespace longbar
