#include "arena/lifespan/lifespan.hpp"

#include <gmock/gmock.h>

#include "host/shipped_players.hpp"
#include "support/research.hpp"

namespace longbar {
namespace {

Lifespan measured(const Player& player, const LifespanSettings& settings, std::vector<int> rounds) {
    Lifespan lifespan(player, settings);
    Cluster alone;
    Executor executor;
    rounds.insert(rounds.begin(), 0);  // the survey
    for (const int repeats : rounds) EXPECT_TRUE(lifespan.run_round(alone, executor, repeats));
    return lifespan;
}

TEST(Lifespan, IntervalsCoverTheMeanOfWholeGames) {
    const auto player = load_player("dellacherie").value();
    const Estimate truth = mean_lines(*player, 8, 1500);
    int covered = 0;
    std::vector<double> means;
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        const MeanLines lines = measured(*player, {8, seed, 16}, {12}).mean_lines();
        covered += lines.low <= truth.mean && truth.mean <= lines.high ? 1 : 0;
        means.push_back(lines.mean.value());
        EXPECT_LT(lines.high, 2.5 * lines.low);
    }
    EXPECT_GE(covered, 16);
    EXPECT_NEAR(estimate(means).mean, truth.mean, truth.ci95 + estimate(means).ci95);
}

TEST(Lifespan, MarathonsOwnSenseOfDangerGivesTheMeanOfWholeGames) {
    const auto player = load_player("marathon").value();
    const Estimate truth = mean_lines(*player, 6, 600);
    const MeanLines lines = measured(*player, {6, 1, 32}, {20}).mean_lines();
    EXPECT_NEAR(lines.mean.value(), truth.mean, truth.ci95 + lines.high - *lines.mean);
    EXPECT_LT(lines.high, 1.5 * lines.low);
}

TEST(Lifespan, IsTheSameInLanesAsAGameAtATime) {
    struct Disguised : Player {
        std::unique_ptr<Player> inner = load_player("dt20").value();
        void rate(const Situation& situation, std::span<const Move> moves, std::span<Rating> ratings) const override {
            inner->rate(situation, moves, ratings);
        }
    } disguised;
    EXPECT_EQ(checkpoint_of(measured(*disguised.inner, {.height = 9}, {1}), {}),
              checkpoint_of(measured(disguised, {.height = 9}, {1}), {}));
}

TEST(Lifespan, WholeGamesAgreeWithTheArena) {
    const auto player = load_player("dt10").value();
    const Estimate truth = mean_lines(*player, 5, 2000);
    const MeanLines lines = measured(*player, {.height = 5, .whole_games = true}, std::vector(20, 0)).mean_lines();
    EXPECT_NEAR(lines.mean.value(), truth.mean, truth.ci95 + lines.high - *lines.mean);
}

// The strict means of MDPTetris and of a separate implementation. The splitting here is good to about 10%.
TEST(Lifespan, PublishedPlayersLastAsLongAsPublished) {
    for (const auto& [name, lines] : {std::pair("dellacherie", 2410), {"dt10", 5010}}) {
        const MeanLines found = measured(*load_player(name).value(), {.height = 10}, {14}).mean_lines();
        EXPECT_NEAR(found.mean.value(), lines, 0.15 * lines) << name;
    }
}

TEST(Lifespan, DoesNotDependOnItsRounds) {
    const auto player = load_player("dt20").value();
    EXPECT_EQ(checkpoint_of(measured(*player, {10, 1, 16}, {5}), {}),
              checkpoint_of(measured(*player, {10, 1, 16}, {2, 3}), {}));
}

TEST(Lifespan, FewDeathsGiveOnlyALowerBound) {
    const auto player = load_player("dt20").value();
    const MeanLines split = measured(*player, {.seed = 8, .copies = 16}, {10}).mean_lines();
    EXPECT_FALSE(split.mean);
    EXPECT_THAT(split.low, testing::AllOf(testing::Gt(20'000), testing::Lt(50e6)));  // normal play alone gives 9,000
    const Lifespan whole = measured(*player, {.whole_games = true}, {});
    EXPECT_FALSE(whole.mean_lines().mean);
    EXPECT_NEAR(whole.mean_lines().low, whole.plain_play().lines / 3.689, 20);
}

TEST(Lifespan, PoissonIntervalsMatchTheTables) {
    EXPECT_NEAR(poisson_interval(10).first, 4.795, 0.02);
    EXPECT_NEAR(poisson_interval(10).second, 18.39, 0.02);
}

TEST(Lifespan, FewerThanTenRepeatsGiveOnlyALowerBoundHoweverManyDeathsTheyMeet) {
    const auto player = load_player("dt10").value();
    const Lifespan few = measured(*player, {.height = 6, .copies = 16}, {2});
    ASSERT_GE(few.plain_play().deaths, kLeastDeaths);
    EXPECT_FALSE(few.mean_lines().mean);
    EXPECT_GT(few.mean_lines().low, 0);
    EXPECT_TRUE(measured(*player, {.height = 6, .copies = 16}, {10}).mean_lines().mean);
}

}  // namespace
}  // namespace longbar
