#include "net/perceptron.hpp"

#include <gmock/gmock.h>

#include "core/random.hpp"

namespace longbar {
namespace {

TEST(Perceptron, MultipliesExactlyAsAPlainLoopDoes) {
    constexpr int kHeight = 6;
    constexpr int kDepth = 7;
    constexpr int kWidth = 64;
    Random random(1);
    std::vector<float> left(kHeight * kDepth);
    std::vector<float> right(kDepth * kWidth);
    for (auto* matrix : {&left, &right})
        std::ranges::generate(*matrix, [&] { return static_cast<float>(random.normal()); });
    std::vector<float> plain(kHeight * kWidth);
    for (int i = 0; i < kHeight * kWidth; ++i) {
        for (int k = 0; k < kDepth; ++k) plain[i] += left[i / kWidth * kDepth + k] * right[k * kWidth + i % kWidth];
    }
    std::vector<float> product(plain.size());
    multiply(left.data(), right.data(), product.data(), kHeight, kDepth, kWidth);
    EXPECT_EQ(product, plain);
}

TEST(Perceptron, ComesBackFromItsFile) {
    const Perceptron net{{{2, 3, {0.5F, -2, 0, 1, 0.001F, 1.5F}}}};
    const Perceptron read = Perceptron::from_file(format_tensor_file(net.to_file())).value();
    ASSERT_EQ(read.layers.size(), 1);
    EXPECT_EQ(read.layers[0].outputs, 3);
    EXPECT_THAT(read.layers[0].weights, testing::Pointwise(testing::FloatNear(0.001F), net.layers[0].weights));
}

}  // namespace
}  // namespace longbar
