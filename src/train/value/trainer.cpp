#include "train/value/trainer.hpp"

#include <algorithm>
#include <cmath>

#include "arena/arena.hpp"
#include "arena/statistics.hpp"
#include "core/text.hpp"
#include "host/progress.hpp"
#include "players/value/window.hpp"
#include "train/value/checkpoint.hpp"
#include "train/value/growth.hpp"
#include "train/value/play_outs.hpp"

namespace longbar {

namespace {

constexpr std::size_t kGames = ValueRun::kGames;
constexpr std::size_t kGamesPerRound = 1024;  // they take turns
constexpr std::size_t kSamplesPerGame = 8;
constexpr std::size_t kGamesPerTask = 16;
constexpr std::size_t kRoundSamples = kGamesPerRound * kSamplesPerGame;
constexpr std::size_t kPasses = 4;  // over each sample
constexpr double kDeepFrom = 0.85;
constexpr double kWarmUpPositions = 500'000;

// These take about as long as a round of self-play. One of them is with search, and takes half the time.
constexpr std::size_t kPlayOutsPerRound = 20;

constexpr std::uint64_t kCurveSeed = 0xC0FFEE;
constexpr std::size_t kCurveGames = 100;

// A beginner with much to lose learns to burn every line, and is slow to unlearn it. So the first games are short.
int most_lines(std::int64_t positions) {
    const std::int64_t growth = std::min<std::int64_t>(positions / 400'000, 100);
    return static_cast<int>(40 + growth * growth / 4);
}

// About a round's worth, evenly from all.
std::vector<ValueSample> drawn_from(std::span<const std::vector<ValueSample>> rounds, Random& random) {
    std::vector<ValueSample> drawn;
    for (const std::vector<ValueSample>& round : rounds) {
        for (std::size_t count = round.size() / rounds.size(); count > 0; --count)
            drawn.push_back(round[random.below(static_cast<int>(round.size()))]);
    }
    return drawn;
}

}  // namespace

Curve curve_of(std::span<const CurvePoint> points, std::string_view score_name) {
    Curve curve{{{"seconds", 1}, {"positions"}, {"error", 4}, {score_name}}};
    for (const CurvePoint& point : points)
        curve.rows.push_back({point.seconds, point.positions, point.error, point.score});
    return curve;
}

std::vector<Lesson> ValueTraining::lessons() const {
    using enum Lesson;
    if (!chosen_lessons.empty()) return chosen_lessons;
    return from.empty() ? std::vector{Easy, Speeds, Hard, Slips, Chances} : std::vector{Speeds, Slips, Chances};
}

Rules ValueTraining::curve_rules() const {
    const Lesson first = lessons().front();
    if (first == Lesson::Hard) return {.start_level = 29, .limits = {15}, .max_lines = 100};
    return {.limits = first == Lesson::Slips ? InputLimits{.tap_hz = 12, .misdrops = 0.02} : InputLimits{},
            .max_lines = 230};
}

std::string ValueTraining::command() const {
    std::string command = fmt::format("train value {} --rate {} --deep {} --seed {}", flag_of(budget, "--positions"),
                                      rate, deep_share, seed);
    if (!chosen_lessons.empty()) command += " --lessons " + list_of(chosen_lessons);
    return from.empty() ? command : command + " --from " + from;
}

ValueTrainer::ValueTrainer(ValueTraining training) : training_(std::move(training)) {
    run_.lessons = training_.lessons();
    ValueLearner(run_.model.net, Random::stream(training_.seed, kGames)).quantize(run_.model.net);
    begin_lesson(0);
}

Status ValueTrainer::start_from(const TensorFile& model) {
    LONGBAR_TRY(start, load_value_model(model));
    run_.model = without_first_encoding(std::move(start));
    origin_ = fmt::format("the model of `{}`, which had {}", model.text("command"), model.text("data"));
    run_.lesson.reset();
    begin_lesson(0);
    return {};
}

void ValueTrainer::begin_lesson(std::size_t index) {
    const Lesson next = run_.lessons[index];
    ValueModel& model = run_.model;
    if (run_.lesson && lesson() == Lesson::Easy && training_.from.empty()) start_hard_speeds(model);
    if (next == Lesson::Slips) model = with_misdrops(model);
    const Random random = Random::stream(training_.seed, kGames + run_.positions);
    if (next == Lesson::Chances && !model.forecaster) {
        ValueNet& forecaster = model.forecaster.emplace(empty_forecaster());
        ValueLearner(forecaster, random).quantize(forecaster);
    }
    run_.lesson = index;
    run_.lesson_positions = 0;
    run_.learner.emplace(run_.net_for(next), random).take_weights(run_.net_for(next));
    run_.rounds.clear();
    run_.games.assign(kGames, {});
    for (std::size_t game = 0; game < kGames; ++game)
        run_.games[game].random_state = Random::stream(random.state(), game).state();
}

void ValueTrainer::learn(float rate) {
    if (run_.rounds.empty()) return;
    Random random = Random::stream(training_.seed, kGames + run_.positions);
    for (std::size_t pass = 0; pass < kPasses; ++pass) {
        std::vector<ValueSample> drawn;
        if (lesson() == Lesson::Chances) drawn = drawn_from(run_.rounds, random);
        const std::span samples(drawn.empty() ? run_.rounds[pass * (run_.rounds.size() - 1) / (kPasses - 1)] : drawn);
        if (samples.empty()) continue;
        random.shuffle(samples);
        const double error = run_.learner->learn(samples, rate, lesson());
        if (pass == 0) run_.error += 0.05 * (error - run_.error);
    }
}

std::vector<ValueSample> ValueTrainer::self_play(Executor& executor, const LessonPlace& place, float rate) {
    const SelfPlayPlan plan{lesson(),
                            training_.from.empty() ? most_lines(run_.positions) : static_cast<int>(kCrashLines),
                            place.done >= kDeepFrom ? training_.deep_share : 0};
    const std::size_t first_game = run_.positions / kSamplesPerGame;
    std::vector<ValueSample> samples(kRoundSamples);
    executor.for_each(1 + kGamesPerRound / kGamesPerTask, [&](std::size_t task) {
        if (task == 0) return learn(rate);
        for (std::size_t game = (task - 1) * kGamesPerTask; game < task * kGamesPerTask; ++game) {
            run_.games[(first_game + game) % kGames].play(
                run_.model, plan, std::span(samples).subspan(game * kSamplesPerGame, kSamplesPerGame));
        }
    });
    return samples;
}

std::vector<ValueSample> ValueTrainer::play_outs(Executor& executor, float rate) {
    if (!champion_) champion_.emplace(run_.model, 0);
    std::vector<std::vector<ValueSample>> by_game(kPlayOutsPerRound);
    executor.for_each(kPlayOutsPerRound + 1, [&](std::size_t task) {
        if (task == kPlayOutsPerRound) return learn(rate);
        by_game[task] = play_out_windows(*champion_, *run_.model.forecaster, task == 0,
                                         Random::stream(training_.seed, kGames + run_.positions + 1 + task));
    });
    std::vector<ValueSample> samples;
    for (const std::vector<ValueSample>& game : by_game) samples.insert(samples.end(), game.begin(), game.end());
    return samples;
}

Status ValueTrainer::run_round(Executor& executor) {
    const Stopwatch clock;
    const LessonPlace place = place_at(run_.lessons, fraction_done());
    if (run_.lesson != place.index) begin_lesson(place.index);
    // The optimiser knows nothing of the gradients yet, and its first steps would undo what a model had learnt.
    const bool beginner = training_.from.empty() && place.index == 0;
    const double warmth = std::max(static_cast<double>(run_.lesson_positions) / kWarmUpPositions, 10 * place.done);
    const double cooling = 0.01 + 0.99 * (1 - place.done) * (1 - place.done);
    const auto rate =
        static_cast<float>((beginner ? 1 : std::min(warmth, 1.0)) * training_.rate * place.rate * cooling);

    std::vector<ValueSample> samples =
        lesson() == Lesson::Chances ? play_outs(executor, rate) : self_play(executor, place, rate);
    if (run_.rounds.size() == ValueRun::rounds_kept(lesson())) run_.rounds.pop_back();
    run_.rounds.insert(run_.rounds.begin(), std::move(samples));
    run_.positions += kRoundSamples;
    run_.lesson_positions += kRoundSamples;
    const bool finite = run_.learner->quantize(run_.net_for(lesson())) && std::isfinite(run_.error);
    run_.seconds += clock.seconds();
    if (finite) return {};
    return fail("the loss stopped being finite after {} positions; try a lower --rate", with_commas(run_.positions));
}

void ValueTrainer::measure(Executor& executor) {
    const auto positions = static_cast<double>(run_.positions);
    if (!run_.curve.empty() && run_.curve.back().positions == positions) return;
    const Series series{.rules = training_.curve_rules(), .seed = kCurveSeed, .games = kCurveGames};
    const Summary summary = summarize(play_series(Champion(run_.model, 0), series, executor).games, RuleSet::Nes);
    if (!executor.stopping()) run_.curve.push_back({run_.seconds, positions, run_.error, summary.score.mean});
}

Curve ValueTrainer::curve() const { return curve_of(run_.curve, "score"); }

TensorFile ValueTrainer::model() const {
    TensorFile file = run_.model.file();
    ValueTraining taught = training_;
    if (run_.lessons != training_.lessons()) taught.chosen_lessons = run_.lessons;
    file.metadata["command"] = "longbar " + taught.command();
    file.metadata["seed"] = std::to_string(training_.seed);
    file.metadata["data"] = fmt::format("{} positions of self-play from {}", run_.positions, origin_);
    return file;
}

TensorFile ValueTrainer::checkpoint() const { return checkpoint_of(training_, run_); }

Status ValueTrainer::resume(const TensorFile& checkpoint) {
    LONGBAR_TRY(run, run_in(checkpoint, training_));
    run_ = std::move(run);
    if (!run_.lesson) begin_lesson(0);
    return {};
}

}  // namespace longbar
