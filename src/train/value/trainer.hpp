#pragma once

#include <string>
#include <vector>

#include "core/executor.hpp"
#include "runs/budget.hpp"
#include "runs/curve.hpp"
#include "train/value/self_play.hpp"

namespace longbar {

struct ValueTraining {
    std::uint64_t seed = 1;
    Budget budget;           // positions or seconds
    double rate = 0.001;     // the learning rate at the start
    double deep_share = 0;   // of the targets in the last part of the run, those searched a piece deeper
    bool hard_only = false;  // keeps the weights for easy speeds as they are
    int encoding = kNewestEncoding;
    std::string from;  // the name of the model to start from, if any

    Rules curve_rules() const;
};

struct CurvePoint {
    double seconds;
    double positions;
    double error;
    double score;  // without search, under the curve's rules
};

// Fitted value iteration. In each round the learner fits the last round's positions while self-play makes the next
// ones, so the result does not depend on the number of threads.
class ValueTrainer {
public:
    explicit ValueTrainer(const ValueTraining& training);

    // Takes the weights of `training.from` in place of random ones. Call it first.
    Status start_from(const TensorFile& model);

    // Fails, and must not be saved, if the loss is no longer finite.
    Status run_round(Executor& executor);

    // Plays a few fixed games and adds a point to the learning curve, unless it has one here or the games are stopped.
    void measure(Executor& executor);

    double fraction_done() const { return training_.budget.fraction_done(positions_, seconds_); }
    std::int64_t positions() const { return positions_; }
    const std::vector<CurvePoint>& points() const { return curve_; }
    Curve curve() const;

    // The `longbar` arguments that repeat this run.
    std::string command() const;

    TensorFile model() const;
    TensorFile checkpoint() const;

    // A checkpoint in encoding 1, as all of version 1 are, goes on in it.
    Status resume(const TensorFile& checkpoint);

private:
    void learn(float rate);

    ValueTraining training_;
    std::string origin_ = "random weights";
    ValueModel model_;
    ValueLearner learner_;
    std::vector<ValueSelfPlay> games_;
    std::vector<ValueSample> to_learn_;
    std::vector<ValueSample> fresh_;
    std::vector<ValueSample> recent_;  // a ring of the last rounds that were learnt
    std::vector<CurvePoint> curve_;
    std::int64_t positions_ = 0;
    double seconds_ = 0;
    double error_ = 0;
};

}  // namespace longbar
