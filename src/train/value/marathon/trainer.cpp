#include "train/value/marathon/trainer.hpp"

#include <cmath>

#include "arena/lifespan/lifespan.hpp"
#include "core/text.hpp"
#include "host/progress.hpp"

namespace longbar {

namespace {

// So many games that the boards of one step are unrelated. The groups take turns.
constexpr std::size_t kGroups = 1024;
constexpr std::size_t kGroupsPerStep = 256;
constexpr int kStepsPerRound = 8;

constexpr double kScoutRate = 0.05;

constexpr LifespanSettings kCurveLifespan{.height = kViewRows, .seed = 0xC0FFEE, .copies = 48};
constexpr int kCurveRepeats = 12;

}  // namespace

MarathonTrainer::MarathonTrainer(ValueTraining training)
    : training_(std::move(training)), learner_(model_.net, Random(training_.seed)), groups_(kGroups) {
    quantize();
}

bool MarathonTrainer::quantize() {
    scout_.quantize(model_);
    return learner_.quantize(model_.net) && std::isfinite(error_);
}

void MarathonTrainer::learn(Samples& samples) {
    const double cooling = 0.005 + 0.995 * (1 - fraction_done());
    Random::stream(training_.seed, positions_).shuffle(std::span(samples.risks));
    error_ += 0.1 * (learner_.learn(samples.risks, static_cast<float>(training_.rate * cooling)) - error_);
    for (const auto& choices : samples.choices)
        scout_.learn(choices, static_cast<float>(kScoutRate * (0.1 + 0.9 * cooling)));
}

Status MarathonTrainer::run_round(Executor& executor) {
    constexpr std::size_t kPerGroup = UnluckyGroup::kRiskSamples;
    const Stopwatch clock;
    Samples made{std::vector<RiskSample>(kGroupsPerStep * kPerGroup), {kGroupsPerStep, std::vector<ScoutSample>()}};
    Samples last = made;
    // The last step only learns, so that a checkpoint has no samples to keep.
    for (int step = 0; step <= kStepsPerRound; ++step) {
        const std::size_t playing = step < kStepsPerRound ? kGroupsPerStep : 0;
        executor.for_each(1 + playing, [&](std::size_t task) {
            if (task == 0) return step > 0 ? learn(last) : void();
            const std::size_t place = task - 1;
            const std::size_t group = (step * kGroupsPerStep + place) % kGroups;
            made.choices[place].clear();
            groups_[group].play(model_, UnluckyGroup::height_of(group),
                                Random::stream(training_.seed, positions_ + task),
                                std::span(made.risks).subspan(place * kPerGroup, kPerGroup), made.choices[place]);
        });
        std::swap(made, last);
        positions_ += static_cast<std::int64_t>(playing) * UnluckyGroup::kGames;
        if (step > 0 && !quantize()) {
            return fail("the loss stopped being finite after {} positions; try a lower --rate",
                        with_commas(positions_));
        }
    }
    seconds_ += clock.seconds();
    return {};
}

void MarathonTrainer::measure(Executor& executor) {
    const auto positions = static_cast<double>(positions_);
    if (!curve_.empty() && curve_.back().positions == positions) return;
    const Marathon player(model_);
    Lifespan lifespan(player, kCurveLifespan);
    Cluster alone;
    while (lifespan.repeats() == 0) {
        if (!lifespan.run_round(alone, executor, kCurveRepeats) || executor.stopping()) return;
    }
    const MeanLines lines = lifespan.mean_lines();
    curve_.push_back({seconds_, positions, error_, lines.mean.value_or(lines.low)});
}

Curve MarathonTrainer::curve() const { return curve_of(curve_, "lines"); }

TensorFile MarathonTrainer::model() const {
    TensorFile file = model_.file();
    file.metadata["command"] = fmt::format("longbar train value --rules research {} --rate {} --seed {}",
                                           flag_of(training_.budget, "--positions"), training_.rate, training_.seed);
    file.metadata["seed"] = std::to_string(training_.seed);
    file.metadata["data"] = fmt::format("{} positions of self-play from random weights", positions_);
    return file;
}

RunIdentity MarathonTrainer::identity() const {
    RunIdentity identity{"marathon",
                         {{"--rate", fmt::format("{}", training_.rate)}, {"--seed", std::to_string(training_.seed)}}};
    const Budget& budget = training_.budget;
    if (budget.work) identity.settings["--positions"] = std::to_string(*budget.work);
    if (budget.seconds) identity.settings["--seconds"] = fmt::format("{}", *budget.seconds);
    return identity;
}

TensorFile MarathonTrainer::checkpoint() const {
    StateWriter writer;
    transfer(*this, writer);
    TensorFile file = writer.checkpoint(identity());
    learner_.store(file);
    file.put<float>("scout", {std::ssize(scout_.weights)}, scout_.weights);
    return file;
}

Status MarathonTrainer::resume(const TensorFile& checkpoint) {
    LONGBAR_TRY(reader, StateReader::open(checkpoint, identity()));
    LONGBAR_CHECK(learner_.load(checkpoint));
    LONGBAR_CHECK(checkpoint.get("scout", {std::ssize(scout_.weights)}, std::span(scout_.weights)));
    transfer(*this, reader);
    for (std::size_t group = 0; group < kGroups; ++group) {
        for (const Stack& stack : groups_[group].stacks) reader.expect(stack.can_occur(UnluckyGroup::height_of(group)));
    }
    const bool finite = std::ranges::all_of(scout_.weights, [](float weight) { return std::isfinite(weight); });
    reader.expect(positions_ >= 0 && seconds_ >= 0 && finite && quantize());
    return reader.finish();
}

}  // namespace longbar
