#include "evolve/evolution.hpp"

#include <gmock/gmock.h>

#include <numeric>

#include "host/shipped_players.hpp"
#include "host/thread_pool.hpp"
#include "players/linear/linear_player.hpp"
#include "support/files.hpp"
#include "support/research.hpp"

namespace longbar {
namespace {

using testing::HasSubstr;

Evolution evolved(const EvolutionSettings& settings, int generations, Executor&& executor = {}) {
    Evolution evolution = Evolution::start(settings).value();
    for (int generation = 0; generation < generations; ++generation) EXPECT_TRUE(evolution.step(executor));
    return evolution;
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
    StateReader reader =
        StateReader::open(parse_tensor_file(checkpoint_of(first, first.identity())).value(), second.identity()).value();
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

TEST(Evolution, RealGamesThatReachTheCapCountAsGames) {
    EvolutionSettings settings{.rules = default_rules(RuleSet::Free), .population = 30, .real_games = true};
    settings.rules.preview = false;
    settings.rules.max_lines = 20;
    const Evolution evolution = evolved(settings, 4);
    for (const Generation& generation : evolution.history()) EXPECT_LT(generation.best_lines, 24);
    EXPECT_GE(evolution.history().back().best_lines, 20);
}

TEST(Evolution, ReadsTheFirstCheckpointFormat) {
    Evolution evolution = evolved({.population = 8}, 0);
    const std::string bytes = contents_of(source_path("tests/data/checkpoints/evolve1.checkpoint"));
    StateReader reader = StateReader::open(parse_tensor_file(bytes).value(), evolution.identity()).value();
    ASSERT_TRUE(evolution.restore(reader));
    EXPECT_EQ(evolution.history().size(), 2);
}

TEST(Checkpoint, DamageIsRefused) {
    Evolution evolution = evolved({.population = 8}, 1);
    const RunIdentity identity = evolution.identity();
    EXPECT_FALSE(StateReader::open(parse_tensor_file(checkpoint_of(evolution, identity)).value(), {"lifespan"}));

    StateWriter absurd;
    absurd(std::int64_t{1} << 60);
    StateReader reader = StateReader::open(absurd.checkpoint(identity), identity).value();
    EXPECT_THAT(evolution.restore(reader).error().message, HasSubstr("damaged"));
}

}  // namespace
}  // namespace longbar
