#include "evolve/evolution.hpp"

#include <gmock/gmock.h>

#include <numeric>

#include "arena/arena.hpp"
#include "arena/lifespan/lifespan.hpp"
#include "arena/statistics.hpp"
#include "host/shipped_players.hpp"
#include "host/thread_pool.hpp"
#include "support/files.hpp"

namespace longbar {
namespace {

using testing::HasSubstr;

Rules research(int height) {
    return {.set = RuleSet::Research, .start_level = 0, .preview = false, .max_lines = kNoLineCap, .height = height};
}

Estimate mean_lines(const Player& player, int height, std::size_t games) {
    Executor executor;
    return summarize(play_series(player, {research(height), 99, games}, executor).games, RuleSet::Research).lines;
}

Evolution evolved(const EvolutionSettings& settings, int generations, Executor&& executor = {}) {
    Evolution evolution = Evolution::start(settings).value();
    for (int generation = 0; generation < generations; ++generation) EXPECT_TRUE(evolution.step(executor));
    return evolution;
}

template <class Run>
std::string checkpoint_of(const Run& run, const RunIdentity& identity) {
    StateWriter writer;
    run.save(writer);
    return writer.checkpoint(identity);
}

struct Stopped : Executor {
    bool stopping() const override { return true; }
};

class Methods : public testing::TestWithParam<Method> {
protected:
    static EvolutionSettings settings() {
        return {.method = GetParam(), .features = "dt", .rules = research(6), .population = 70};
    }
};

TEST_P(Methods, BeatWeightsSetByHand) {
    const LinearPlayer player(evolved(settings(), 25).best());
    EXPECT_GT(mean_lines(player, 6, 600).mean, 1.1 * mean_lines(*load_player("dellacherie").value(), 6, 600).mean);
}

TEST_P(Methods, GiveOneResultWhateverTheThreadsAndStops) {
    const Evolution straight = evolved(settings(), 6);
    Evolution first = evolved(settings(), 3, ThreadPool(3));
    Stopped stopped;
    EXPECT_FALSE(first.step(stopped));

    Evolution second = evolved(settings(), 0);
    StateReader reader = StateReader::open(checkpoint_of(first, first.identity()), second.identity()).value();
    ASSERT_TRUE(second.restore(reader));
    Executor executor;
    while (second.history().size() < 6) second.step(executor);
    EXPECT_EQ(checkpoint_of(second, {}), checkpoint_of(straight, {}));
    EXPECT_EQ(format_weights(second.best()), format_weights(straight.best()));
}

TEST_P(Methods, StayFiniteWhenNothingCanBeLearnt) {
    const EvolutionSettings hopeless{GetParam(), "ceiling_1,lines", research(4), 1, 8, 4, "S"};
    for (const Term& term : evolved(hopeless, 100).best().terms) EXPECT_LE(std::abs(term.weight), 1);
}

INSTANTIATE_TEST_SUITE_P(Each, Methods, testing::Values(Method::Genetic, Method::Cma),
                         [](const auto& each) { return std::string(name_of(each.param)); });

TEST(Cma, FindsTheBestDirectionOfANarrowValley) {
    const Genes goal = with_length_one({1, -2, 3, -4, 5, -6});
    const auto loss = [&](const Genes& genes) {
        double sum = 0;
        for (std::size_t gene = 0; gene < goal.size(); ++gene) {
            sum += std::pow(10, gene / 2.0) * std::pow(with_length_one(genes)[gene] - goal[gene], 2);
        }
        return sum;
    };
    Random random(1);
    const auto strategy = cma_es(Genes(goal.size()), 24, random);
    for (int generation = 0; generation < 120; ++generation) {
        Ranking ranking{std::vector<std::size_t>(24), 1};
        std::vector<double> losses;
        for (const Genes& genes : strategy->population()) losses.push_back(loss(genes));
        std::iota(ranking.best_first.begin(), ranking.best_first.end(), 0);
        std::ranges::sort(ranking.best_first, {}, [&](std::size_t individual) { return losses[individual]; });
        strategy->breed(ranking, random);
    }
    EXPECT_LT(loss(strategy->best()), 1e-4);
}

TEST(Evolution, RealGamesRewardTheScore) {
    EvolutionSettings settings{.rules = default_rules(RuleSet::Free), .population = 30, .real_games = true};
    settings.rules.preview = false;
    const Evolution evolution = evolved(settings, 5);
    EXPECT_GT(evolution.history().back().median_lines, 10 * (evolution.history().front().median_lines + 1));
}

TEST(Evolution, ReadsTheFirstCheckpointFormat) {
    Evolution evolution = evolved({.population = 8}, 0);
    const std::string bytes = contents_of(source_path("tests/data/evolve_v1.checkpoint"));
    StateReader reader = StateReader::open(bytes, evolution.identity()).value();
    ASSERT_TRUE(evolution.restore(reader));
    EXPECT_EQ(evolution.history().size(), 2);
}

TEST(Checkpoint, DamageIsRefused) {
    Evolution evolution = evolved({.population = 8}, 1);
    const RunIdentity identity = evolution.identity();
    std::string bytes = checkpoint_of(evolution, identity);
    EXPECT_FALSE(StateReader::open(bytes.substr(0, bytes.size() - 8), identity));
    EXPECT_FALSE(StateReader::open(bytes, {"lifespan"}));
    bytes.back() ^= 1;
    EXPECT_FALSE(StateReader::open(bytes, identity));

    StateWriter absurd;
    absurd(std::int64_t{1} << 60);
    StateReader reader = StateReader::open(absurd.checkpoint(identity), identity).value();
    EXPECT_THAT(evolution.restore(reader).error().message, HasSubstr("damaged"));
}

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
    const MeanLines split = measured(*player, {.seed = 2, .copies = 16}, {10}).mean_lines();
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

}  // namespace
}  // namespace longbar
