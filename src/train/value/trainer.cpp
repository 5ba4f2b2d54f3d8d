#include "train/value/trainer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "arena/arena.hpp"
#include "arena/statistics.hpp"
#include "core/text.hpp"
#include "host/progress.hpp"
#include "players/value/champion.hpp"
#include "players/value/pace.hpp"

namespace longbar {

namespace {

constexpr std::string_view kCheckpointKind = "value checkpoint";
constexpr int kCheckpointVersion = 2;

constexpr std::size_t kGames = 2048;
constexpr std::size_t kGamesPerRound = 1024;  // they take turns
constexpr std::size_t kSamplesPerGame = 8;
constexpr std::size_t kGamesPerTask = 16;
constexpr std::size_t kRoundSamples = kGamesPerRound * kSamplesPerGame;
// Finding a target takes far longer than learning it, so each is learnt a few more times while it is recent.
// Older ones would hold the values back.
constexpr std::size_t kRecentRounds = 4;
constexpr std::size_t kReplays = 3;
constexpr double kDeepFrom = 0.85;
constexpr double kWarmUpPositions = 500'000;

constexpr std::uint64_t kCurveSeed = 0xC0FFEE;
constexpr std::size_t kCurveGames = 100;

template <class Item>
void put_plain(TensorFile& file, const std::string& name, const std::vector<Item>& items) {
    const std::span bytes(reinterpret_cast<const std::uint8_t*>(items.data()), items.size() * sizeof(Item));
    file.put(name, {std::ssize(items), sizeof(Item)}, bytes);
}

template <class Item>
Status get_plain(const TensorFile& file, const std::string& name, std::vector<Item>& items) {
    const std::span bytes(reinterpret_cast<std::uint8_t*>(items.data()), items.size() * sizeof(Item));
    return file.get(name, {std::ssize(items), sizeof(Item)}, bytes);
}

// A beginner with much to lose learns to burn every line, and is slow to unlearn it. So the first games are short.
int most_lines(std::int64_t positions) {
    const std::int64_t growth = std::min<std::int64_t>(positions / 400'000, 100);
    return static_cast<int>(40 + growth * growth / 4);
}

bool is_sound(const ValueSample& sample, const ValueNet& net) {
    return sample.head < net.heads.size() && sample.piece < kPieceCount &&
           sample.inputs.count <= ActiveInputs::kCapacity &&
           std::ranges::all_of(sample.inputs.span(), [&](std::size_t input) { return input < net.rows.size(); });
}

// Version 1 had room for fewer inputs.
Status get_first_versions_samples(const TensorFile& file, std::vector<ValueSample>& samples) {
    struct Stored {
        std::array<std::uint16_t, 46> indices;
        std::uint32_t count;
        std::uint16_t head;
        std::uint16_t piece;
        float stake_log;
        float share;
    };
    std::vector<Stored> stored(samples.size());
    LONGBAR_CHECK(get_plain(file, "samples", stored));
    std::ranges::transform(stored, samples.begin(), [](const Stored& old) {
        ValueSample sample{{{}, old.count}, old.head, old.piece, old.stake_log, old.share};
        std::ranges::copy(old.indices, sample.inputs.indices.begin());
        return sample;
    });
    return {};
}

bool is_sound(const ValueSelfPlay& game) {
    return game.piece >= 0 && game.piece < kPieceCount && game.level >= 0 && game.level <= kMaxLevel &&
           game.lines >= 0 && game.lines < 2 * kCrashLines && game.max_lines >= 0;
}

std::string command_of(const ValueTraining& training) {
    const std::string length = flag_of(training.budget, "--positions");
    std::string command = fmt::format("train value {} --rate {} --deep {} --seed {}", length, training.rate,
                                      training.deep_share, training.seed);
    if (training.encoding != kNewestEncoding) command += fmt::format(" --encoding {}", training.encoding);
    if (training.hard_only) command += " --hard-only";
    return training.from.empty() ? command : command + " --from " + training.from;
}

ValueLearner::Emphasis emphasis_of(const ValueTraining& training) {
    if (training.encoding == 1) return {kFirstHardHead, std::numeric_limits<float>::infinity()};
    if (!training.hard_only) return {kFirstHardHead};
    return {.first_deadly_head = kFirstHardHead, .kept_rows = value_input::kCharge.end(), .kept_heads = kEasyHeads};
}

struct Totals {
    std::int64_t positions;
    std::int64_t curve_points;
    double seconds;
    double error;
};

}  // namespace

Rules ValueTraining::curve_rules() const {
    return hard_only ? Rules{.start_level = 29, .limits = {15}, .max_lines = 100} : Rules{.max_lines = 230};
}

ValueTrainer::ValueTrainer(const ValueTraining& training)
    : training_(training),
      model_(training.encoding),
      learner_(model_.net, emphasis_of(training), Random::stream(training.seed, kGames)),
      games_(kGames),
      to_learn_(kRoundSamples),
      fresh_(kRoundSamples) {
    for (std::size_t game = 0; game < kGames; ++game)
        games_[game].random_state = Random::stream(training.seed, game).state();
    learner_.quantize(model_.net);
}

Status ValueTrainer::start_from(const TensorFile& model) {
    LONGBAR_TRY(start, load_value_model(model));
    if (start.encoding > training_.encoding) {
        return fail("its input encoding is {}, and this run's is {}", start.encoding, training_.encoding);
    }
    model_ = start.encoding == training_.encoding ? std::move(start) : in_newest_encoding(start);
    learner_.take_weights(model_.net);
    origin_ = fmt::format("the model of `{}`, which had {}", model.text("command"), model.text("data"));
    return {};
}

void ValueTrainer::learn(float rate) {
    Random random = Random::stream(training_.seed, kGames + positions_);
    random.shuffle(std::span(to_learn_));
    error_ += 0.05 * (learner_.learn(to_learn_, rate) - error_);
    if (training_.encoding == 1) return;
    if (recent_.size() < kRecentRounds * kRoundSamples) {
        recent_.insert(recent_.end(), to_learn_.begin(), to_learn_.end());
    } else {
        std::ranges::copy(to_learn_, &recent_[(positions_ / kRoundSamples - 1) % kRecentRounds * kRoundSamples]);
    }
    const std::size_t rounds = recent_.size() / kRoundSamples;
    for (std::size_t replay = 1; replay <= kReplays; ++replay) {
        const std::size_t age = replay * (rounds - 1) / kReplays;
        const auto samples = std::span(recent_).subspan(
            (positions_ / kRoundSamples - 1 - age) % kRecentRounds * kRoundSamples, kRoundSamples);
        random.shuffle(samples);
        learner_.learn(samples, rate);
    }
}

Status ValueTrainer::run_round(Executor& executor) {
    const Stopwatch clock;
    const double done = fraction_done();
    const bool beginner = training_.from.empty();
    // The optimiser knows nothing of the gradients yet, and its first steps would undo what a model had learnt.
    const double warmth = beginner ? 1 : std::min(static_cast<double>(positions_) / kWarmUpPositions, 1.0);
    const auto rate = static_cast<float>(warmth * training_.rate * (0.01 + 0.99 * (1 - done) * (1 - done)));
    const SelfPlayPlan plan{beginner ? most_lines(positions_) : static_cast<int>(kCrashLines),
                            done >= kDeepFrom ? training_.deep_share : 0, training_.hard_only};
    const std::size_t first_game = positions_ / kSamplesPerGame;
    executor.for_each(1 + kGamesPerRound / kGamesPerTask, [&](std::size_t task) {
        if (task == 0) {
            if (positions_ > 0) learn(rate);
            return;
        }
        for (std::size_t game = (task - 1) * kGamesPerTask; game < task * kGamesPerTask; ++game) {
            games_[(first_game + game) % kGames].play(
                model_, plan, std::span(fresh_).subspan(game * kSamplesPerGame, kSamplesPerGame));
        }
    });
    std::swap(fresh_, to_learn_);
    positions_ += kRoundSamples;
    const bool finite = learner_.quantize(model_.net) && std::isfinite(error_);
    seconds_ += clock.seconds();
    if (!finite)
        return fail("the loss stopped being finite after {} positions; try a lower --rate", with_commas(positions_));
    return {};
}

void ValueTrainer::measure(Executor& executor) {
    const auto positions = static_cast<double>(positions_);
    if (!curve_.empty() && curve_.back().positions == positions) return;
    const Series series{.rules = training_.curve_rules(), .seed = kCurveSeed, .games = kCurveGames};
    const Summary summary = summarize(play_series(Champion(model_, 0), series, executor).games, RuleSet::Nes);
    if (!executor.stopping()) curve_.push_back({seconds_, positions, error_, summary.score.mean});
}

Curve ValueTrainer::curve() const {
    Curve curve{{{"seconds", 1}, {"positions"}, {"error", 4}, {"score"}}};
    for (const CurvePoint& point : curve_)
        curve.rows.push_back({point.seconds, point.positions, point.error, point.score});
    return curve;
}

std::string ValueTrainer::command() const { return command_of(training_); }

TensorFile ValueTrainer::model() const {
    TensorFile file = model_.file();
    file.metadata["command"] = "longbar " + command();
    file.metadata["seed"] = std::to_string(training_.seed);
    file.metadata["data"] = fmt::format("{} positions of self-play from {}", positions_, origin_);
    return file;
}

TensorFile ValueTrainer::checkpoint() const {
    TensorFile file = TensorFile::of_kind(kCheckpointKind, kCheckpointVersion);
    file.metadata["command"] = command();
    file.metadata["encoding"] = std::to_string(training_.encoding);
    learner_.store(file);
    put_plain(file, "totals", std::vector<Totals>{{positions_, std::ssize(curve_), seconds_, error_}});
    put_plain(file, "games", games_);
    put_plain(file, "samples", to_learn_);
    put_plain(file, "recent", recent_);
    put_plain(file, "curve", curve_);
    return file;
}

Status ValueTrainer::resume(const TensorFile& checkpoint) {
    constexpr std::int64_t kMaxCurvePoints = 1'000'000;
    LONGBAR_CHECK(checkpoint.expect_kind(kCheckpointKind, kCheckpointVersion));
    if (checkpoint.text("checksum").empty()) return fail("the file is damaged: it has no checksum");
    const bool first_version = checkpoint.text("version") == "1";
    ValueTraining training = training_;
    if (first_version || checkpoint.text("encoding") == "1") training.encoding = 1;
    const std::string saved_command = checkpoint.text("command") + (first_version ? " --encoding 1" : "");
    if (saved_command != command_of(training)) {
        return fail("it is from `{}`, and this run is `{}`", checkpoint.text("command"), command());
    }
    if (training.encoding != training_.encoding) *this = ValueTrainer(training);
    std::vector<Totals> totals(1);
    LONGBAR_CHECK(get_plain(checkpoint, "totals", totals));
    positions_ = totals[0].positions;
    seconds_ = totals[0].seconds;
    error_ = totals[0].error;
    curve_.resize(std::clamp<std::int64_t>(totals[0].curve_points, 0, kMaxCurvePoints));
    LONGBAR_CHECK(get_plain(checkpoint, "curve", curve_));
    LONGBAR_CHECK(get_plain(checkpoint, "games", games_));
    LONGBAR_CHECK(first_version ? get_first_versions_samples(checkpoint, to_learn_)
                                : get_plain(checkpoint, "samples", to_learn_));
    if (!first_version) {
        const std::size_t learnt_rounds = std::max<std::int64_t>(positions_ / std::int64_t{kRoundSamples} - 1, 0);
        recent_.resize(training_.encoding == 1 ? 0 : std::min(learnt_rounds, kRecentRounds) * kRoundSamples);
        LONGBAR_CHECK(get_plain(checkpoint, "recent", recent_));
    }
    const auto sound_game = [](const ValueSelfPlay& game) { return is_sound(game); };
    const auto sound_sample = [&](const ValueSample& sample) { return is_sound(sample, model_.net); };
    if (positions_ < 0 || !std::ranges::all_of(games_, sound_game) || !std::ranges::all_of(to_learn_, sound_sample) ||
        !std::ranges::all_of(recent_, sound_sample)) {
        return fail("the file is damaged: it holds a position that cannot occur");
    }
    LONGBAR_CHECK(learner_.load(checkpoint));
    if (!learner_.quantize(model_.net)) return fail("the file is damaged: a weight is not finite");
    return {};
}

}  // namespace longbar
