#include "arena/statistics.hpp"

#include <gtest/gtest.h>

namespace longbar {
namespace {

TEST(Statistics, IntervalsFollowStudentsT) {
    const Estimate four = estimate(std::vector<double>{1, 2, 3, 6});
    EXPECT_DOUBLE_EQ(four.mean, 3);
    EXPECT_NEAR(four.ci95, 3.437, 0.001);
    EXPECT_NEAR(student_t95(10), 2.228, 0.001);
    EXPECT_NEAR(student_t95(100), 1.984, 0.001);
}

}  // namespace
}  // namespace longbar
