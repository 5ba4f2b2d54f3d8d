#include <gmock/gmock.h>

#include "core/drops.hpp"
#include "core/notation.hpp"
#include "host/shipped_players.hpp"
#include "practice/puzzles/solver.hpp"
#include "review/judge/appraisal.hpp"
#include "support/boards.hpp"

namespace longbar {
namespace {

const DeepJudge& champion_judge() {
    static const auto judge = as_judge(load_player("champion").value(), std::nullopt);
    return dynamic_cast<const DeepJudge&>(*judge);
}

TEST(Puzzle, HasOneMoveThatAReviewWouldNotFlagAndFollowsFromItsPosition) {
    const Rules das{.limits = {.das = true, .reaction_frames = 18}};
    for (std::size_t index = 0; index < kThemes.size(); ++index) {
        const auto theme = static_cast<Theme>(index);
        const Rules rules = index % 2 == 0 ? das : in_region({.limits = {15, false, 18}}, Region::Pal);
        const Puzzle puzzle = find_puzzle(rules, {theme, true}, Random(index), champion_judge()).value();
        EXPECT_EQ(puzzle.theme, theme);
        EXPECT_EQ(puzzle.situation.rules.limits, rules.limits);
        EXPECT_EQ(puzzle_at(puzzle.situation, champion_judge()), puzzle);
        EXPECT_NE(puzzle.tempting, puzzle.answer);
        for (const auto& [rated, cost] : Appraisal(puzzle.situation, {}, champion_judge()).ranking()) {
            EXPECT_EQ(cost.is_flagged(), rated.move.placement != puzzle.answer) << puzzle.situation.board;
        }
    }
}

TEST(Puzzle, ComesNearTheRatingThatIsWished) {
    for (const int rating : {1300, 1800}) {
        const Rules rules{.limits = {12, false, 18}};
        EXPECT_NEAR(find_puzzle(rules, {.rating = rating}, Random(4), champion_judge())->rating, rating, 200);
    }
}

TEST(Puzzle, IsNotFoundWhereTheHandsCannotPlay) {
    EXPECT_FALSE(find_puzzle({.start_level = 29, .limits = {1, false, 18}}, {}, Random(1), champion_judge()));
    EXPECT_FALSE(puzzle_at({.piece = Piece::T, .next = Piece::O, .level = 18}, champion_judge()));
}

TEST(Theme, IsWhatTellsTheAnswerFromTheTemptingMove) {
    const auto theme = [](std::string_view rows, std::string_view answer, std::string_view tempting) {
        return theme_of({.board = drawn_board(rows), .level = 18}, *parse_cells(answer), *parse_cells(tempting), false);
    };
    EXPECT_EQ(theme("##........"
                    "#.........",
                    "18:3 19:1 19:2 19:3", "18:5 19:3 19:4 19:5"),
              Theme::TuckOrSpin);
    EXPECT_EQ(theme("########..", "18:8 18:9 19:8 19:9", "17:0 17:1 18:0 18:1"), Theme::Burn);
    EXPECT_EQ(theme("##........"
                    ".########.",
                    "17:4 17:5 18:4 18:5", "16:0 16:1 17:0 17:1"),
              Theme::Dig);
    EXPECT_EQ(theme("#######..."
                    "#######..."
                    "#########."
                    "#########.",
                    "16:7 16:8 17:7 17:8", "14:0 14:1 15:0 15:1"),
              Theme::TetrisSetup);
}

TEST(Glicko, GivesTheExampleInGlickmansPaper) {
    const Glicko after =
        after_results({1500, 200}, std::array<GlickoResult, 3>{{{{1400, 30}, 1}, {{1550, 100}, 0}, {{1700, 300}, 0}}});
    EXPECT_NEAR(after.rating, 1464, 0.5);
    EXPECT_NEAR(after.deviation, 151.4, 0.1);
    EXPECT_GT(after_rest(after, 1e7).deviation, after.deviation);
    EXPECT_EQ(after_rest(after, 1e10), (Glicko{after.rating, Glicko::kUnknown}));
}

TEST(Solver, IsRatedByThemeAndAskedMoreWhereTheyAreWeak) {
    Random random(1);
    Solver solver;
    PerTheme<int> asked{};
    for (int puzzle = 0; puzzle < 1500; ++puzzle) {
        const auto [theme, insists, rating] = wish_for(solver, {}, std::nullopt, random);
        const double skill = theme == Theme::Dig ? 1300 : 1800;
        solver =
            after_puzzle(solver, *theme, *rating, random.chance(expected_score(skill, {1.0 * *rating, 0})), puzzle);
        ++asked[index_of(*theme)];
    }
    EXPECT_NEAR(solver.themes[index_of(Theme::Dig)].glicko.rating, 1300, 150);
    EXPECT_NEAR(solver.themes[index_of(Theme::Burn)].glicko.rating, 1800, 150);
    EXPECT_GT(asked[index_of(Theme::Dig)], 1.5 * asked[index_of(Theme::Burn)]);
}

TEST(Solver, IsAskedMoreAboutTheHabitsOfTheirGames) {
    Random random(1);
    int burns = 0;
    for (int puzzle = 0; puzzle < 1000; ++puzzle) {
        burns += wish_for({}, std::array{Habit::NeedlessBurn, Habit::WrongTurn}, {}, random).theme == Theme::Burn;
    }
    EXPECT_NEAR(burns, 500, 50);
}

}  // namespace
}  // namespace longbar
