#include "train/cnn/training_sample.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "host/shipped_players.hpp"
#include "players/cnn/cnn_player.hpp"
#include "support/nets.hpp"

namespace longbar {
namespace {

TEST(TrainingSamples, SoftLabelsFavourTheTeachersMoveAndHardOnesAreThatMove) {
    const auto teacher = load_player("dt10").value();
    Executor executor;
    const auto play = [&](double softness) {
        return teach({*teacher}, {.softness = softness}, CnnInput::Article, 1, Random(1), executor);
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

std::vector<TrainingSample> one_table(const Teachers& teachers, const Teaching& teaching) {
    Executor executor;
    return teach(teachers, teaching, CnnInput::Holes, 1, Random(1), executor);
}

TEST(TrainingSamples, StrayMovesLeaveHolesToRecoverFrom) {
    const auto teacher = load_player("dt10").value();
    const auto with_holes = [&](double stray_share) {
        return std::ranges::count_if(one_table({*teacher}, {.stray_share = stray_share}), [](const auto& sample) {
            return sample.picture.planes[1] != CnnPicture{}.planes[1];
        });
    };
    EXPECT_GT(with_holes(0.3), with_holes(0) + kSamplesPerTable / 10);
}

TEST(TrainingSamples, TheStyleChoosesUntilTheTeacherMinds) {
    const auto teacher = load_player("dt10").value();
    const CnnPlayer style(noisy_cnn("dense8", CnnInput::Holes));
    const auto share_in_style = [&](double softness) {
        double sum = 0;
        for (const TrainingSample& sample : one_table({*teacher, nullptr, &style}, {.softness = softness})) {
            const PerAction liked = style.outputs(sample.picture);
            const auto label = std::ranges::max_element(sample.target) - sample.target.begin();
            int better = 0;
            for (const float share : liked) better += share > liked[label] ? 1 : 0;
            sum += better < kActions / 4 ? 1 : 0;
        }
        return sum / kSamplesPerTable;
    };
    EXPECT_GT(share_in_style(1e6), share_in_style(1e-3) + 0.2);
}

}  // namespace
}  // namespace longbar
