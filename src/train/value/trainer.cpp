#include "train/value/trainer.hpp"

#include <algorithm>
#include <cmath>

#include "arena/arena.hpp"
#include "arena/statistics.hpp"
#include "core/text.hpp"
#include "host/progress.hpp"
#include "players/value/champion.hpp"
#include "players/value/horizon.hpp"

namespace longbar {

namespace {

constexpr std::string_view kCheckpointKind = "value checkpoint";
constexpr int kCheckpointVersion = 1;

constexpr std::size_t kGames = 2048;
constexpr std::size_t kGamesPerRound = 1024;  // they take turns
constexpr std::size_t kSamplesPerGame = 8;
constexpr std::size_t kGamesPerTask = 16;
constexpr std::size_t kRoundSamples = kGamesPerRound * kSamplesPerGame;
constexpr double kDeepFrom = 0.85;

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

bool is_sound(const ValueSample& sample) {
    return sample.head < kValueHeadCount && sample.piece < kPieceCount &&
           sample.inputs.count <= ActiveInputs::kCapacity &&
           std::ranges::all_of(sample.inputs.span(), [](int input) { return input < kValueInputCount; });
}

bool is_sound(const ValueSelfPlay& game) {
    return game.piece >= 0 && game.piece < kPieceCount && game.level >= 0 && game.level <= kMaxLevel &&
           game.lines >= 0 && game.lines < 2 * kCrashLines && game.max_lines >= 0;
}

struct Totals {
    std::int64_t positions;
    std::int64_t curve_points;
    double seconds;
    double error;
};

}  // namespace

ValueTrainer::ValueTrainer(const ValueTraining& training)
    : training_(training),
      learner_(kValueInputCount, kValueHeadCount, Random::stream(training.seed, kGames)),
      net_(kValueInputCount, kValueHeadCount),
      games_(kGames),
      to_learn_(kRoundSamples),
      fresh_(kRoundSamples) {
    for (std::size_t game = 0; game < kGames; ++game)
        games_[game].random_state = Random::stream(training.seed, game).state();
    learner_.quantize(net_);
}

Status ValueTrainer::run_round(Executor& executor) {
    const Stopwatch clock;
    const double done = fraction_done();
    const auto rate = static_cast<float>(training_.rate * (0.01 + 0.99 * (1 - done) * (1 - done)));
    const SelfPlayPlan plan{most_lines(positions_), done >= kDeepFrom ? training_.deep_share : 0};
    const std::size_t first_game = positions_ / kSamplesPerGame;
    executor.for_each(1 + kGamesPerRound / kGamesPerTask, [&](std::size_t task) {
        if (task == 0) {
            if (positions_ == 0) return;
            Random::stream(training_.seed, kGames + positions_).shuffle(std::span(to_learn_));
            error_ += 0.05 * (learner_.learn(to_learn_, rate) - error_);
            return;
        }
        for (std::size_t game = (task - 1) * kGamesPerTask; game < task * kGamesPerTask; ++game) {
            games_[(first_game + game) % kGames].play(
                net_, plan, std::span(fresh_).subspan(game * kSamplesPerGame, kSamplesPerGame));
        }
    });
    std::swap(fresh_, to_learn_);
    positions_ += kRoundSamples;
    const bool finite = learner_.quantize(net_) && std::isfinite(error_);
    seconds_ += clock.seconds();
    if (!finite)
        return fail("the loss stopped being finite after {} positions; try a lower --rate", with_commas(positions_));
    return {};
}

void ValueTrainer::measure(Executor& executor) {
    const auto positions = static_cast<double>(positions_);
    if (!curve_.empty() && curve_.back().positions == positions) return;
    const Series series{.rules = {.max_lines = 230}, .seed = kCurveSeed, .games = kCurveGames};
    const Summary summary = summarize(play_series(Champion(net_, 0), series, executor).games, RuleSet::Nes);
    if (!executor.stopping()) curve_.push_back({seconds_, positions, error_, summary.score.mean});
}

Curve ValueTrainer::curve() const {
    Curve curve{{{"seconds", 1}, {"positions"}, {"error", 4}, {"score"}}};
    for (const CurvePoint& point : curve_)
        curve.rows.push_back({point.seconds, point.positions, point.error, point.score});
    return curve;
}

std::string ValueTrainer::command() const {
    const std::string length = flag_of(training_.budget, "--positions");
    return fmt::format("train value {} --rate {} --deep {} --seed {}", length, training_.rate, training_.deep_share,
                       training_.seed);
}

TensorFile ValueTrainer::model() const {
    TensorFile file = TensorFile::of_kind(kValueModelKind, kValueModelVersion);
    file.metadata["command"] = "longbar " + command();
    file.metadata["seed"] = std::to_string(training_.seed);
    file.metadata["data"] = fmt::format("{} positions of self-play from random weights", positions_);
    net_.store(file);
    return file;
}

TensorFile ValueTrainer::checkpoint() const {
    TensorFile file = TensorFile::of_kind(kCheckpointKind, kCheckpointVersion);
    file.metadata["command"] = command();
    learner_.store(file);
    put_plain(file, "totals", std::vector<Totals>{{positions_, std::ssize(curve_), seconds_, error_}});
    put_plain(file, "games", games_);
    put_plain(file, "samples", to_learn_);
    put_plain(file, "curve", curve_);
    return file;
}

Status ValueTrainer::resume(const TensorFile& checkpoint) {
    constexpr std::int64_t kMaxCurvePoints = 1'000'000;
    LONGBAR_CHECK(checkpoint.expect_kind(kCheckpointKind, kCheckpointVersion));
    if (checkpoint.text("checksum").empty()) return fail("the file is damaged: it has no checksum");
    if (checkpoint.text("command") != command()) {
        return fail("it is from `{}`, and this run is `{}`", checkpoint.text("command"), command());
    }
    std::vector<Totals> totals(1);
    LONGBAR_CHECK(get_plain(checkpoint, "totals", totals));
    positions_ = totals[0].positions;
    seconds_ = totals[0].seconds;
    error_ = totals[0].error;
    curve_.resize(std::clamp<std::int64_t>(totals[0].curve_points, 0, kMaxCurvePoints));
    LONGBAR_CHECK(get_plain(checkpoint, "curve", curve_));
    LONGBAR_CHECK(get_plain(checkpoint, "games", games_));
    LONGBAR_CHECK(get_plain(checkpoint, "samples", to_learn_));
    const auto sound = [](const auto& item) { return is_sound(item); };
    if (positions_ < 0 || !std::ranges::all_of(games_, sound) || !std::ranges::all_of(to_learn_, sound)) {
        return fail("the file is damaged: it holds a position that cannot occur");
    }
    LONGBAR_CHECK(learner_.load(checkpoint));
    if (!learner_.quantize(net_)) return fail("the file is damaged: a weight is not finite");
    return {};
}

}  // namespace longbar
