#include <gtest/gtest.h>

#include "arena/arena.hpp"
#include "arena/statistics.hpp"
#include "core/piece_source.hpp"
#include "host/shipped_players.hpp"
#include "players/opening.hpp"
#include "players/value/champion.hpp"
#include "players/value/chances.hpp"
#include "support/boards.hpp"

namespace longbar {
namespace {

class Forecasting : public testing::Test {
protected:
    std::vector<GameResult> games_of(const Player& player, const Rules& rules, std::size_t games) {
        return play_series(player, {.rules = rules, .games = games}, executor_).games;
    }

    const Rules slippery_{.limits = {.tap_hz = 12, .misdrops = 0.03}, .max_lines = 100};
    const Champion champion_{parse_tensor_file(read_player_file("champion").value()).and_then(load_value_model).value(),
                             0};
    Executor executor_;
};

TEST_F(Forecasting, AChampionThatKnowsOfItsSlipsOutscoresOneThatDoesNot) {
    ValueModel steady(kSteadyEncoding);
    std::copy_n(champion_.model().net.rows.begin(), steady.net.rows.size(), steady.net.rows.begin());
    std::copy_n(champion_.model().net.heads.begin(), steady.net.heads.size(), steady.net.heads.begin());
    const Rules rules{.limits = {.tap_hz = 12, .misdrops = 0.05}, .max_lines = 230};
    const auto mean_of = [&](const Player& player) {
        return summarize(games_of(player, rules, 60), rules.set).score.mean;
    };
    EXPECT_GT(mean_of(champion_), 1.25 * mean_of(Champion(steady, 0)));
}

TEST_F(Forecasting, AForecastHasAboutTheSpreadOfTheGames) {
    for (const Rules& rules : {slippery_, {.max_lines = 60}, {.start_level = 29, .limits = {15, false, 18}}}) {
        const ScoreForecast forecast = champion_.forecast(first_situation(rules)).value();
        const std::vector<GameResult> games = games_of(champion_, rules, 150);
        for (const double share : {0.1, 0.5, 0.9})
            EXPECT_NEAR(1 - goal_rate(games, forecast.quantile(share)), share, 0.2) << describe(rules);
    }
}

// The means are of 150 to 500 games of `arena --max-lines 230`, which take minutes.
TEST_F(Forecasting, AForecastWithSearchFollowsTheMisdrops) {
    const Champion searching = champion_.varied(std::nullopt, std::nullopt);
    for (const auto& [limits, mean] : {std::pair(InputLimits{.tap_hz = 12}, 1'333'000.0),
                                       {{.tap_hz = 12, .misdrops = 0.02}, 1'112'000},
                                       {{.tap_hz = 20, .misdrops = 0.02}, 1'205'000},
                                       {{.tap_hz = 12, .misdrops = 0.05}, 779'000},
                                       {{.tap_hz = 20, .misdrops = 0.05}, 894'000},
                                       {{.tap_hz = 24, .misdrops = 0.08}, 549'000}}) {
        const Rules rules{.limits = limits, .max_lines = 230};
        EXPECT_NEAR(searching.forecast(first_situation(rules)).value().mean(), mean, 0.05 * mean) << describe(rules);
    }
}

TEST_F(Forecasting, ABadBoardRaisesTheRiskAndLowersTheChance) {
    Situation situation = first_situation(slippery_);
    const ScoreForecast sound = champion_.forecast(situation).value();
    for (int column = 0; column < kColumns; ++column)
        situation.board.columns[column] = 0x7FFF & ~(0x421U << (column % 5));
    const ScoreForecast bad = champion_.forecast(situation).value();
    EXPECT_LT(sound.top_out_soon, 0.02);
    EXPECT_GT(bad.top_out_soon, 0.2);
    EXPECT_GT(sound.chance_to_beat(bad), 0.75);
}

TEST_F(Forecasting, EverySettingHasASoundForecast) {
    Random random(1);
    for (int count = 0; count < 400; ++count) {
        Rules rules{.set = random.chance(0.1) ? RuleSet::Free : RuleSet::Nes,
                    .limits = {random.between(1, 25), random.chance(0.2), random.between(0, kMaxReactionFrames)},
                    .preview = random.chance(0.8),
                    .max_lines = random.chance(0.2) ? kNoLineCap : random.between(1, 500),
                    .region = kRegions[random.below(2)]};
        if (rules.set == RuleSet::Nes && random.chance(0.5)) rules.limits.misdrops = random.uniform();
        if (random.chance(0.3)) rules.killscreen = random.below(50);
        if (random.chance(0.5)) rules.goal = random.chance(0.1) ? kMaxScore : random.between(1, 2'000'000);
        const Situation situation{random_board(random, kRows),
                                  draw_uniformly(random),
                                  std::nullopt,
                                  random.below(random.chance(0.8) ? 40 : 256),
                                  random.below(600),
                                  0,
                                  rules,
                                  random.below(1'000'000)};
        const ScoreForecast forecast = champion_.forecast(situation).value();
        double all = 0;
        for (const ScoreForecast::Way& way : forecast.ways) all += way.chance;
        ASSERT_NEAR(all, 1, 1e-9) << describe(rules);
        ASSERT_LE(situation.score, forecast.quantile(0.1)) << describe(rules);
        ASSERT_LE(forecast.quantile(0.1), forecast.quantile(0.9)) << describe(rules);
        ASSERT_TRUE(forecast.top_out_soon >= 0 && forecast.top_out_soon <= 1) << describe(rules);
    }
}

TEST_F(Forecasting, MoreIsAtStakeWhenAheadOfTheGoalThanWhenBehindIt) {
    const auto bonus_for = [&](std::int64_t goal) {
        Situation situation = first_situation({.limits = slippery_.limits, .max_lines = 230, .goal = goal});
        situation.score = 1000;
        Windows windows(champion_.model(), situation, false);
        return bonus_for_goal(*champion_.model().forecaster, windows, situation);
    };
    EXPECT_GT(bonus_for(300'000).value(), 3 * bonus_for(1'100'000).value());
    EXPECT_FALSE(bonus_for(1000));
    EXPECT_FALSE(bonus_for(3'000'000));
}

TEST_F(Forecasting, NoScoreIsForetoldThatTheLastLinesCannotBring) {
    const ScoreForecast forecast = champion_.forecast(first_situation({.max_lines = 4})).value();
    const double most = clear_points(3, 18) + clear_points(4, 18);
    EXPECT_NEAR(static_cast<double>(forecast.most), 1.02 * most, 0.02 * most);
    EXPECT_LE(forecast.quantile(0.9), forecast.most);
}

TEST_F(Forecasting, ABurnThatReachesTheGoalIsTaken) {
    Situation situation = first_situation({.max_lines = 230, .goal = 1000});
    situation.board = drawn_board(
        "########.."
        "#########."
        "#########."
        "#########.");
    situation.piece = Piece::T;
    situation.next = Piece::J;
    situation.score = 999;
    situation.lines = 229;
    EXPECT_GT(play_move(situation, decide(champion_, situation).value()).rows, 0);
}

TEST_F(Forecasting, PlayingForANearGoalMissesItLessOften) {
    Rules rules{.limits = {.tap_hz = 10, .misdrops = 0.03}, .max_lines = 130};
    const double usual = goal_rate(games_of(champion_, rules, 300), 250'000);
    rules.goal = 250'000;
    EXPECT_LT(1 - goal_rate(games_of(champion_, rules, 300), 250'000), 0.8 * (1 - usual));
}

}  // namespace
}  // namespace longbar
