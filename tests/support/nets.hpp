#pragma once

#include "net/cnn_model.hpp"
#include "support/boards.hpp"

namespace longbar {

// Between them: every kind of layer, padded and unpadded filters, odd sizes, and both kinds of last layer.
inline constexpr std::array kSmallNets{
    "conv5,pool,conv35:3x5p,pool,conv7:2x3,dense9",
    "conv16:20x4,context,conv16:1x7,context,conv4:1x1",
    "pool,conv16:5x5,context,pool",
};

// With no parameter left at zero.
inline CnnModel noisy_cnn(std::string_view layers, CnnInput input, std::uint64_t seed = 1) {
    Random random(seed);
    CnnModel model = random_cnn(parse_architecture(layers, input).value(), random);
    for (float& value : model.parameters) value += static_cast<float>(0.03 * random.normal());
    return model;
}

inline Situation random_situation(Random& random) {
    return {.board = random_board(random, 16),
            .piece = kPieces[random.below(kPieceCount)],
            .next = kPieces[random.below(kPieceCount)],
            .level = random.below(30)};
}

}  // namespace longbar
