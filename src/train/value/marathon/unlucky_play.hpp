#pragma once

#include <span>

#include "core/random.hpp"
#include "train/value/learner.hpp"
#include "train/value/marathon/scout_learner.hpp"

// Ordinary play hardly ever comes near death, so marathon learns from games that are dealt the pieces it fears.
namespace longbar {

// Games on boards of one height that move together.
struct UnluckyGroup {
    static constexpr int kGames = Views::kCapacity / 2;
    static constexpr int kRiskSamples = 2 * kGames;  // each board, and its mirror image
    static constexpr int kScoutSamples = 4;          // at most

    static int height_of(std::size_t group);

    // Finds the risks of each board by looking one piece ahead, and makes a move on it.
    void play(const MarathonModel& model, int height, Random random, std::span<RiskSample> risks,
              std::vector<ScoutSample>& choices);

    std::array<Stack, kGames> stacks;
};

}  // namespace longbar
