#include "train/cnn/training_sample.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "host/shipped_players.hpp"

namespace longbar {
namespace {

TEST(TrainingSamples, SoftLabelsFavourTheTeachersMoveAndHardOnesAreThatMove) {
    const auto teacher = load_player("dt10").value();
    Executor executor;
    const auto play = [&](double softness) {
        return teach(*teacher, nullptr, {.softness = softness}, CnnInput::Article, 1, Random(1), executor);
    };
    const std::vector<TrainingSample> hard = play(0);
    const std::vector<TrainingSample> soft = play(5);
    ASSERT_EQ(hard.size(), kSamplesPerTable);
    double best_shares = 0;
    for (std::size_t i = 0; i < hard.size(); ++i) {
        const auto action = std::ranges::find(hard[i].target, 1.0F) - hard[i].target.begin();
        ASSERT_EQ(soft[i].target.at(action), std::ranges::max(soft[i].target));
        ASSERT_NEAR(std::accumulate(soft[i].target.begin(), soft[i].target.end(), 0.0), 1, 1e-5);
        best_shares += soft[i].target[action] / kSamplesPerTable;
    }
    EXPECT_LT(best_shares, 0.95);
}

}  // namespace
}  // namespace longbar
