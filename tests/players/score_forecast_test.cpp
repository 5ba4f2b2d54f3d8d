#include "players/score_forecast.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace longbar {
namespace {

ScoreForecast bell(double mean, double deviation, double skew = 0) {
    return {{{1, mean, deviation, skew}}, 0, 2'000'000};
}

TEST(ScoreForecast, HasTheQuantilesOfItsBells) {
    EXPECT_NEAR(bell(500'000, 10'000).quantile(0.9), 512'816, 30);
    EXPECT_NEAR(bell(500'000, 10'000).chance_of(490'000), 0.8413, 3e-4);
    // Less a gamma distribution of shape 4, whose median is 3.672.
    EXPECT_NEAR(bell(500'000, 20'000, 1).quantile(0.5), 503'280, 100);
    const ScoreForecast two{{{0.3, 100'000, 1000}, {0.7, 900'000, 1000}}, 50'000, 1'000'000};
    EXPECT_NEAR(two.chance_of(500'000), 0.7, 1e-9);
    EXPECT_NEAR(two.quantile(0.15), 100'000, 2);
    EXPECT_DOUBLE_EQ(two.mean(), 660'000);
    EXPECT_EQ(two.chance_of(50'000), 1);
    EXPECT_EQ(two.chance_of(1'000'001), 0);
}

TEST(ScoreForecast, GivesTheChanceToBeatAnother) {
    const ScoreForecast ahead = bell(550'000, 30'000);
    const ScoreForecast behind = bell(500'000, 40'000);
    EXPECT_NEAR(ahead.chance_to_beat(behind), 0.8413, 2e-3);
    EXPECT_NEAR(ahead.chance_to_beat(behind) + behind.chance_to_beat(ahead), 1, 1e-9);
    EXPECT_NEAR(ahead.chance_to_beat(ScoreForecast::certain(520'000)), 0.8413, 1e-3);
    EXPECT_EQ(ScoreForecast::certain(40).chance_to_beat(ScoreForecast::certain(40)), 0.5);
    EXPECT_EQ(ScoreForecast::certain(40).chance_to_beat(ScoreForecast::certain(100)), 0);
}

TEST(ScoreForecast, ItsOwnLogisticIsTheLibrarys) {
    for (int tenths = -300; tenths < 300; tenths += 7)
        ASSERT_NEAR(share_of_log_odds(tenths / 10.0) * (1 + std::exp2(-tenths / 10.0)), 1, 1e-5) << tenths;
}

}  // namespace
}  // namespace longbar
