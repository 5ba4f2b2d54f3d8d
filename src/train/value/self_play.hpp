#pragma once

#include <span>

#include "core/random.hpp"
#include "core/situation.hpp"
#include "players/value/model.hpp"
#include "train/value/learner.hpp"

namespace longbar {

struct SelfPlayPlan {
    Lesson lesson;
    int most_lines;     // from a game's start to its cap
    double deep_share;  // of the targets, those that come from a search one piece deeper
};

// An endless run of short games under ever new rules and limits, from which the value network learns.
// It is a few plain numbers, so that a checkpoint can hold it as it is.
struct ValueSelfPlay {
    std::uint64_t random_state = 0;
    std::uint64_t rules_seed = 0;  // the rules follow from it
    std::int64_t lines = 0;
    std::int64_t max_lines = 0;
    Board board;
    std::int32_t level = 0;
    std::int32_t pieces_left = 0;  // until the rules change
    std::int32_t piece = 0;
    std::int32_t das_charge = 0;

    // Plays on until `samples` is full.
    void play(const ValueModel& model, SelfPlayPlan plan, std::span<ValueSample> samples);
};

}  // namespace longbar
