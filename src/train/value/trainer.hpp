#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/executor.hpp"
#include "players/value/champion.hpp"
#include "runs/budget.hpp"
#include "runs/curve.hpp"
#include "train/value/lessons.hpp"
#include "train/value/self_play.hpp"

namespace longbar {

struct ValueTraining {
    std::uint64_t seed = 1;
    Budget budget;                       // positions or seconds
    double rate = 0.001;                 // the learning rate at the start
    double deep_share = 0;               // of the targets in the last part of a lesson, those searched a piece deeper
    std::string from;                    // the name of the model to start from, if any
    std::vector<Lesson> chosen_lessons;  // none for the usual ones

    std::vector<Lesson> lessons() const;
    Rules curve_rules() const;

    // The `longbar` arguments that repeat the run.
    std::string command() const;
};

struct CurvePoint {
    double seconds;
    double positions;
    double error;
    double score;  // without search, under the curve's rules
};

Curve curve_of(std::span<const CurvePoint> points, std::string_view score_name);

// All that a run must keep to go on.
struct ValueRun {
    static constexpr std::size_t kGames = 2048;

    // Finding a target takes far longer than learning it, so each is learnt a few times while its round is kept. Old
    // targets would hold the values back. Outcomes do not age, and those of one game must be mixed with many others.
    static constexpr std::size_t rounds_kept(Lesson taught) { return taught == Lesson::Chances ? 128 : 4; }

    ValueModel model{kSteadyEncoding};
    std::vector<Lesson> lessons;
    std::optional<std::size_t> lesson;    // the index of the one that has begun
    std::optional<ValueLearner> learner;  // of that lesson's network
    std::vector<ValueSelfPlay> games;
    std::vector<std::vector<ValueSample>> rounds;  // the latest first; the first is still to be learnt
    std::vector<CurvePoint> curve;
    std::int64_t positions = 0;
    std::int64_t lesson_positions = 0;
    double seconds = 0;
    double error = 0;

    ValueNet& net_for(Lesson taught) { return taught == Lesson::Chances ? *model.forecaster : model.net; }
};

// Fitted value iteration. In each round the learner fits the last round's positions while self-play makes the next
// ones, so the result does not depend on the number of threads.
class ValueTrainer {
public:
    explicit ValueTrainer(ValueTraining training);

    // Takes the weights of `training.from` in place of random ones. Call it first.
    Status start_from(const TensorFile& model);

    // Fails, and must not be saved, if the loss is no longer finite.
    Status run_round(Executor& executor);

    // Plays a few fixed games and adds a point to the learning curve, unless it has one here or the games are stopped.
    void measure(Executor& executor);

    double fraction_done() const { return training_.budget.fraction_done(run_.positions, run_.seconds); }
    std::int64_t positions() const { return run_.positions; }
    Lesson lesson() const { return run_.lessons[run_.lesson.value_or(0)]; }
    const std::vector<CurvePoint>& points() const { return run_.curve; }
    Curve curve() const;

    TensorFile model() const;
    TensorFile checkpoint() const;

    // A checkpoint of an earlier version gives its weights and its place in the run.
    Status resume(const TensorFile& checkpoint);

private:
    void begin_lesson(std::size_t index);
    void learn(float rate);
    std::vector<ValueSample> self_play(Executor& executor, const LessonPlace& place, float rate);
    std::vector<ValueSample> play_outs(Executor& executor, float rate);

    ValueTraining training_;
    std::string origin_ = "random weights";
    ValueRun run_;
    std::optional<Champion> champion_;  // whose games the forecaster learns
};

}  // namespace longbar
