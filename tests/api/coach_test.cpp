#include <gmock/gmock.h>

#include "api/drills.hpp"
#include "api/json.hpp"
#include "api/live_review.hpp"
#include "api/pasted_board.hpp"
#include "api/start_settings.hpp"
#include "core/notation.hpp"
#include "host/host_context.hpp"
#include "support/boards.hpp"
#include "support/reviewed_game.hpp"

namespace longbar::api {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(PastedBoard, TakesTheFormsThatPeoplePaste) {
    const Board board = drawn_board(
        "#........."
        "###..####.");
    const std::string digits = format_board(board);
    const std::vector<std::string> forms{digits,
                                         std::string(180, '0') + "30000000001230012310",
                                         "#.........\n###..####.\n",
                                         "\xEF\xBB\xBF#.........\r\n###..####.\r\n",
                                         "#........./###..####.",
                                         "1000000000\\n1110011110",
                                         "X_________\nLLL__IIII_",
                                         "x---------\nxxx--xxxx-",
                                         "```\n|#         |\n|###  #### |\n+----------+\n```",
                                         "[[1,0,0,0,0,0,0,0,0,0],\n [1,1,1,0,0,1,1,1,1,0]]",
                                         "🟦⬛⬛⬛⬛⬛⬛⬛⬛⬛\n🟥🟥🟥⬛⬛⬜⬜⬜⬜⬛",
                                         "⬛⬜⬜⬜⬜⬜⬜⬜⬜⬜\n⬛⬛⬛⬜⬜⬛⬛⬛⬛⬜",
                                         "██ . . . . . . . . .\n██████ . .████████ .",
                                         "[] . . . . . . . . .\n[][][] . .[][][][] .",
                                         "index.html#editor&board=" + digits + "&piece=T",
                                         "v115@RhA8IeC8BeD8KeAgH",
                                         "fumen/?v115%40RhA8IeC8BeD8KeAgH"};
    for (const std::string& form : forms) {
        const Result<Board> read = parse_pasted_board(form);
        ASSERT_TRUE(read) << form << "\n" << read.error().message;
        EXPECT_EQ(*read, board) << form;
    }
}

TEST(PastedBoard, NamesWhatIsWrong) {
    const auto error = [](const std::string& text) { return parse_stack(text, {}).error().message; };
    EXPECT_THAT(error("#.........\n###..###."), HasSubstr("row 2 of the board has 9 cells"));
    EXPECT_THAT(error("#....?...."), HasSubstr("holds '?'"));
    EXPECT_THAT(error(std::string(190, '0')), HasSubstr("190 cells"));
    EXPECT_THAT(error(std::string(210, '.')), HasSubstr("21 rows"));
    EXPECT_THAT(error("v115@RhA8Ie"), HasSubstr("cut off"));
    EXPECT_THAT(error("##########"), HasSubstr("row 1 from the floor is full"));
    EXPECT_THAT(error(std::string(kMaxPastedBytes + 1, '.')), HasSubstr("longer than"));
}

// A weaker player's game, judged as a person's.
class Coached : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override {
        record_ = played(*shipped("dellacherie"), {.limits = {12, false, 18}}, 30, 20);
        record_.rules.reset();
        request_.game.taps = "12";
        request_.skill.tucks = kEasyTuckFrames;
        Context context;
        game_ = review(request_, {"game", {&record_, 1}}, judge_, context).value().games.front();
    }

    static RateRequest position_of(const Fields& fields, Placement played) {
        RateRequest request;
        EXPECT_TRUE(fill(request.flags(), fields));
        request.played = format_cells(played);
        return request;
    }

    HostContext files_{1};
    const NamedPlayer judge_ = open_player({GetParam(), {300}, Role::Judge}, files_).value();
    ReviewRequest request_;
    GameRecord record_;
    GameReview game_;
};
INSTANTIATE_TEST_SUITE_P(Judges, Coached, testing::Values("champion", "dt20"));

TEST_P(Coached, APositionIsRatedAsInTheReview) {
    const std::vector<Drill> drills = drills_of(game_);
    ASSERT_FALSE(drills.empty());
    for (const Drill& drill : drills) {
        const MoveReview& move = game_.moves[drill.move];
        const RatedMoves rated = rate(position_of(drill.position, move.turn.placement), judge_).value();
        EXPECT_EQ(rated.played->diagnosis, move.diagnosis);
        EXPECT_EQ(rated.moves.front().rated.move.placement, move.best);
        const auto entry = std::ranges::find(rated.moves, move.turn.placement,
                                             [](const auto& each) { return each.rated.move.placement; });
        ASSERT_NE(entry, rated.moves.end());
        EXPECT_EQ(entry->verdict->loss, move.loss);
    }
}

TEST_P(Coached, ADrillPassesTheBetterMoveAndItsAlternativesButNotThePlayedOne) {
    for (const Drill& drill : drills_of(game_)) {
        const auto passes = [&](Placement answer) {
            return answer_drill(position_of(drill.position, answer), judge_).value().passed;
        };
        EXPECT_TRUE(passes(drill.review.best));
        EXPECT_FALSE(passes(drill.review.turn.placement));
        for (const Alternative& good : drill.review.diagnosis->alternatives) EXPECT_TRUE(passes(good.placement));
        if (drill.move + 2 < record_.turns.size()) {
            EXPECT_EQ(drill.pieces[1], letter_of(record_.turns[drill.move + 2].placement.piece()));
        }
    }
}

TEST_P(Coached, AGameGradedAsItGoesOnEndsAsItsReview) {
    LiveReview live(request_);
    GameRecord so_far;
    EXPECT_EQ(live.update(so_far, judge_), 0);
    for (const Turn& turn : record_.turns) {
        so_far.turns.push_back(turn);
        const std::size_t first = live.update(so_far, judge_).value();
        EXPECT_LT(first, so_far.turns.size());
        EXPECT_EQ(json_of(live, first)["moves"].size(), so_far.turns.size() - first);
    }
    std::vector<MoveReview> moves = live.game().moves;
    ASSERT_EQ(moves.size(), game_.moves.size());
    // A forecast goes by what was known of the player at the time.
    for (std::size_t move = 0; move < moves.size(); ++move) {
        EXPECT_EQ(moves[move].forecast.has_value(), game_.moves[move].forecast.has_value());
        moves[move].forecast = game_.moves[move].forecast;
    }
    EXPECT_TRUE(moves == game_.moves);
}

TEST(LiveMatch, APlayerInDangerHasAChanceUntilTheGameEnds) {
    HostContext context{1};
    ReviewRequest request;
    request.game.taps = "20";
    const NamedPlayer judge = open_player(request.game, context, Role::Judge).value();
    const auto game_with = [&](int middle_rows, std::int64_t score) {
        Turn turn{.placement = parse_cells("18:0 18:1 19:0 19:1").value(),
                  .next = Piece::T,
                  .level = 9,
                  .lines = 0,
                  .score = score};
        turn.board.columns[3] = (Column{1} << middle_rows) - 1;
        LiveReview live(request);
        EXPECT_TRUE(live.update({.turns = {turn}}, judge));
        return live;
    };
    LiveReview behind = game_with(18, 0);
    const LiveReview ahead = game_with(0, 1000);
    EXPECT_GT(live_match(behind, ahead, judge).chance.value(), 0);
    behind.end();
    EXPECT_EQ(live_match(behind, ahead, judge).chance.value(), 0);
}

TEST(Drills, KeepTheGoalThatTheirMoveWasJudgedFor) {
    const auto judge = shipped("dellacherie");
    GameReview game = reviewed(played(*judge, {}, 8, 6), *judge);
    game.moves[6].goal = 500'000;
    const Fields position = drill_of(game, 6).position;
    EXPECT_EQ(position.at("goal"), "500000");
    EXPECT_EQ(position.at("score"), std::to_string(situations_of(game)[6].score));
}

TEST(Drills, TakeOneMoveFromEachAccidentAndCoverEveryHabit) {
    GameReview game;
    Random random(1);
    game.moves.resize(300);
    for (MoveReview& move : game.moves) move.turn.board = random_board(random, 8);
    const auto flag = [&](std::size_t index, double weight, Habit habit) {
        game.moves[index].weight = weight;
        game.moves[index].diagnosis = Diagnosis{habit};
    };
    flag(10, 0.5, Habit::WrongColumn);
    flag(11, 3, Habit::Holes);
    flag(13, 2, Habit::WrongColumn);
    for (std::size_t index = 50; index < 110; index += 10) flag(index, 1, Habit::Dependency);
    flag(200, 0.11, Habit::NeedlessBurn);
    flag(220, 0.11, Habit::Dependency);
    std::vector<std::string> taken;
    for (const Drill& drill : drills_of(game))
        taken.push_back(std::to_string(drill.move) + (drill.spare ? " spare" : ""));
    EXPECT_THAT(taken, ElementsAre("50", "60", "70", "80", "90", "100", "10", "200", "11 spare"));
}

TEST(Drills, PlayGoesOnAtTheLevelOfThePosition) {
    const auto start = [](int level, int lines) {
        const Fields fields = start_of({{"level", std::to_string(level)}, {"lines", std::to_string(lines)}}).value();
        return std::pair(std::stoi(fields.at("level")), std::stoi(fields.at("lines")));
    };
    for (const auto& [level, lines] : {std::pair{18, 0}, {18, 129}, {19, 135}, {23, 177}, {29, 230}, {12, 125}}) {
        const auto [start_level, start_lines] = start(level, lines);
        EXPECT_EQ(level_at(start_level, start_lines), level);
        EXPECT_EQ(start_lines, lines);
    }
    EXPECT_EQ(start(3, 207), std::pair(3, 7));  // no game is that slow so late
}

TEST(Drills, AMissComesBackSoonAndPassesEverLater) {
    constexpr double kDay = 86'400;
    std::vector<DrillProgress> drills(3);
    drills[1] = after_answer({}, true, 0);
    drills[2] = after_answer({}, false, 0);
    EXPECT_THAT(due_drills(drills, 1), ElementsAre(0));
    EXPECT_THAT(due_drills(drills, 60), ElementsAre(2, 0));
    EXPECT_THAT(due_drills(drills, kDay), ElementsAre(2, 1, 0));
    EXPECT_EQ(after_answer(drills[2], true, 5).step, 0) << "the answer was just shown";

    DrillProgress drill = drills[1];
    std::vector<double> days;
    for (; !is_learnt(drill); drill = after_answer(drill, true, drill.due)) days.push_back(drill.due / kDay);
    EXPECT_THAT(days, ElementsAre(1, 4, 11, 32));
    EXPECT_EQ(drill_progress_of(json_of(drill)), drill);
    EXPECT_FALSE(drill_progress_of({{"step", -1}}));
}

}  // namespace
}  // namespace longbar::api
