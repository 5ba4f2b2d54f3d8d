#pragma once

#include <string>
#include <vector>

#include "runs/checkpoint.hpp"
#include "train/value/marathon/unlucky_play.hpp"
#include "train/value/trainer.hpp"

namespace longbar {

// Fitted value iteration for the one-piece benchmark, from random weights. Of a ValueTraining it takes the seed, the
// budget and the rate. The learners fit one step's positions while the games make the next ones, so the result does
// not depend on the number of threads.
class MarathonTrainer {
public:
    explicit MarathonTrainer(ValueTraining training);

    // Fails, and must not be saved, if the loss is no longer finite.
    Status run_round(Executor& executor);

    // Adds the mean lines on 10x10 to the curve as its score, unless it has a point here or the games are stopped.
    void measure(Executor& executor);

    double fraction_done() const { return training_.budget.fraction_done(positions_, seconds_); }
    std::int64_t positions() const { return positions_; }
    const std::vector<CurvePoint>& points() const { return curve_; }
    Curve curve() const;

    TensorFile model() const;
    TensorFile checkpoint() const;
    Status resume(const TensorFile& checkpoint);

private:
    struct Samples {
        std::vector<RiskSample> risks;
        std::vector<std::vector<ScoutSample>> choices;  // by group
    };

    template <class Self, class State>
    static void transfer(Self& self, State& state) {
        state(self.positions_, self.seconds_, self.error_);
        state.size_of(self.curve_);
        for (auto& point : self.curve_) state(point.seconds, point.positions, point.error, point.score);
        for (auto& group : self.groups_) {
            for (auto& stack : group.stacks) state(stack.columns);
        }
    }

    RunIdentity identity() const;
    void learn(Samples& samples);
    bool quantize();

    ValueTraining training_;
    MarathonModel model_;
    ValueLearner learner_;
    ScoutLearner scout_;
    std::vector<UnluckyGroup> groups_;
    std::vector<CurvePoint> curve_;
    std::int64_t positions_ = 0;
    double seconds_ = 0;
    double error_ = 0;
};

}  // namespace longbar
