#pragma once

#include "core/random.hpp"
#include "players/value/horizon.hpp"
#include "train/value/lessons.hpp"

namespace longbar {

// The setting of one short game of self-play.
struct TrainingGame {
    Rules rules;
    int first_line = 0;
    Daring daring;
};

// Most of a lesson's time goes to where games are played, won and lost.
TrainingGame random_exercise(Random random, Lesson lesson);

}  // namespace longbar
