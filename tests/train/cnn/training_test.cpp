#include <gmock/gmock.h>

#if LONGBAR_CNN_TRAINING

#include <cmath>

#include "host/files.hpp"
#include "host/host_context.hpp"
#include "net/cnn_forward.hpp"
#include "support/files.hpp"
#include "support/nets.hpp"
#include "train/cnn/backprop.hpp"
#include "train/cnn/batch_source.hpp"
#include "train/cnn/job.hpp"
#include "train/cnn/optimizer.hpp"

namespace longbar {
namespace {

using testing::FloatNear;
using testing::HasSubstr;
using testing::Pointwise;

// Tests run side by side, and OpenMP's threads spin while they wait for a core.
class Backprop : public testing::Test {
    void SetUp() override { use_training_threads(1); }
};

std::vector<TrainingSample> random_samples(int count, CnnInput input) {
    Random random(7);
    std::vector<TrainingSample> examples(count);
    for (TrainingSample& example : examples) {
        example.picture = picture_of(random_situation(random), input);
        example.target[random.below(kActions)] += 0.75F;
        example.target[random.below(kActions)] += 0.25F;
    }
    return examples;
}

TEST_F(Backprop, AgreesWithThePlayersForwardPass) {
    const std::vector<TrainingSample> examples = random_samples(3, CnnInput::Full);
    for (const auto* layers : {kSmallNets[0], kSmallNets[1], kSmallNets[2], "reference", "columns"}) {
        CnnModel model = noisy_cnn(layers, CnnInput::Full);
        CnnBackprop backprop(model, 4, false);
        backprop.forward(examples);
        for (int example = 0; example < 3; ++example) {
            const PerAction ours = CnnForward(model).logits(examples[example].picture);
            const float size = std::max({1.0F, std::ranges::max(ours), -std::ranges::min(ours)});
            EXPECT_THAT(backprop.logits(example), Pointwise(FloatNear(1e-4F * size), ours)) << layers;
        }
    }
}

// Along a random direction within each tensor, so that every weight of it counts.
TEST_F(Backprop, GradientsMatchFiniteDifferences) {
    const std::vector<TrainingSample> examples = random_samples(3, CnnInput::Full);
    Random random(2);
    for (const auto* layers : {kSmallNets[0], kSmallNets[1], kSmallNets[2], "conv8,conv16,pool,conv8:3x2,dense8"}) {
        CnnModel model = noisy_cnn(layers, CnnInput::Full);
        const std::vector<float> start = model.parameters;
        CnnBackprop backprop(model, 4, false);
        backprop.forward(examples);
        const std::span<const float> computed = backprop.backward();
        const std::vector<float> gradient(computed.begin(), computed.end());
        for (const Layer& layer : model.net.layers) {
            for (const Slice slice : {layer.weight, layer.bias, layer.place}) {
                if (slice.size == 0) continue;
                // Its signs follow the gradient, so that the slope stands far above the rounding.
                std::vector<float> direction(slice.size);
                double slope = 0;
                for (std::size_t i = 0; i < slice.size; ++i) {
                    direction[i] = std::copysign(random.uniform(), gradient[slice.start + i]);
                    slope += direction[i] * gradient[slice.start + i];
                }
                const auto loss_at = [&](double step) {
                    for (std::size_t i = 0; i < slice.size; ++i) model[slice][i] += step * direction[i];
                    const double loss = backprop.forward(examples).loss / 3;
                    std::ranges::copy(start, model.parameters.begin());
                    return loss;
                };
                ASSERT_GT(slope, 0) << layers << ", " << layer.name;
                const auto error_at = [&](double step) {
                    return std::abs((loss_at(step) - loss_at(-step)) / (2 * step) / slope - 1);
                };
                // The longer step may cross the corner of a ReLU, and the shorter may drown in rounding.
                const double step = std::min(1e-4 / slope, 1e-3);
                EXPECT_LT(std::min(error_at(step), error_at(step / 5)), 0.02) << layers << ", " << layer.name;
            }
        }
    }
}

// Tensor by tensor, since the largest would hide a fault in any other.
TEST_F(Backprop, Bf16GivesNearlyTheSameGradient) {
    const std::vector<TrainingSample> examples = random_samples(4, CnnInput::Full);
    for (const auto* layers : {kSmallNets[0], kSmallNets[1], kSmallNets[2], "reference", "columns"}) {
        CnnModel model = noisy_cnn(layers, CnnInput::Full);
        std::optional<CnnBackprop> rough;
        try {
            rough.emplace(model, 4, true);
        } catch (const std::exception&) {
            if (cpu_has_bf16()) throw;
            GTEST_SKIP() << "oneDNN has no bf16 for this CPU";
        }
        CnnBackprop exact(model, 4, false);
        exact.forward(examples);
        rough->forward(examples);
        const std::span<const float> wanted = exact.backward();
        const std::span<const float> found = rough->backward();
        for (const Layer& layer : model.net.layers) {
            for (const Slice slice : {layer.weight, layer.bias, layer.place}) {
                double error = 0;
                double size = 0;
                for (std::size_t i = slice.start; i < slice.start + slice.size; ++i) {
                    error += std::pow(found[i] - wanted[i], 2);
                    size += std::pow(wanted[i], 2);
                }
                EXPECT_LE(std::sqrt(error), 0.3 * std::sqrt(size)) << layers << ", " << layer.name;
            }
        }
    }
}

TEST(Optimizer, AdamTakesTheStepsOfItsPaper) {
    CnnModel model{.parameters = {1, 1}};
    CnnOptimizer optimizer(2);
    optimizer.update(model, std::array{2.0F, -0.01F}, 1, 0.1F, false);
    EXPECT_THAT(model.parameters, Pointwise(FloatNear(1e-4), {0.9F, 1.1F}));
    // The second step's mean is (0.09 * 2 + 0.1 * 1) / 0.19, and its square (0.000999 * 4 + 0.001 * 1) / 0.001999.
    optimizer.update(model, std::array{1.0F, -0.01F}, 2, 0.1F, false);
    EXPECT_THAT(model.parameters, Pointwise(FloatNear(1e-4), {0.80678F, 1.2F}));
}

TEST(Optimizer, MuonEvensOutSingularValues) {
    std::vector<float> tall{0, 30, -1, 0, 0, 0};
    std::vector<float> wide{0, -1, 0, 30, 0, 0};
    orthogonalise(tall, 3, 2);
    orthogonalise(wide, 2, 3);
    EXPECT_THAT(tall, Pointwise(FloatNear(0.33), {0, 1, -1, 0, 0, 0}));
    EXPECT_THAT(wide, Pointwise(FloatNear(0.33), {0, -1, 0, 1, 0, 0}));
}

class Training : public testing::Test {
protected:
    CnnJob job_to(std::string_view name) const {
        return {.data = {source_path("tests/data/cnn/version1.dataset")},
                .out = scratch_.path(name),
                .layers = "conv16:20x4,context,conv4:1x7",
                .budget = {20},
                .batch = 32};
    }

    static CnnWatcher stop_at(std::int64_t step) {
        return [=](const CnnProgress& progress) { return progress.step < step; };
    }

    Scratch scratch_;
    HostContext context_{1};
};

TEST_F(Training, AStoppedJobResumesToTheSameBytes) {
    CnnJob whole = job_to("whole.safetensors");
    whole.teacher = "dellacherie";
    whole.teaching = {.softness = 2, .own_share = 0.1};
    whole.optimizer = "muon";
    whole.decay = true;
    CnnJob parts = whole;
    parts.out = scratch_.path("parts.safetensors");
    ASSERT_EQ(train_cnn(whole, context_).value().fraction_done, 1);
    ASSERT_EQ(train_cnn(parts, context_, stop_at(7)).value().step, 7);
    EXPECT_FALSE(contents_of(parts.out) == contents_of(whole.out));
    parts.checkpointing.resume = true;
    EXPECT_EQ(train_cnn(parts, context_).value().curve.front().step, 7);
    EXPECT_TRUE(contents_of(parts.out) == contents_of(whole.out));
}

TEST_F(Training, ADamagedOrForeignCheckpointIsRefusedAndKept) {
    CnnJob job = job_to("model.safetensors");
    job.checkpointing.resume = true;
    EXPECT_THAT(train_cnn(job, context_).error().message, HasSubstr("model.safetensors.checkpoint"));
    job.checkpointing.resume = false;
    ASSERT_TRUE(train_cnn(job, context_, stop_at(3)));
    job.checkpointing.resume = true;
    CnnJob other = job;
    other.batch = 8;
    EXPECT_THAT(train_cnn(other, context_).error().message,
                HasSubstr("from another command: train cnn version1.dataset"));
    std::string bytes = contents_of(job.checkpointing.beside(job.out).path);
    bytes[bytes.size() / 2] ^= 1;
    scratch_.write("model.safetensors.checkpoint", bytes);
    EXPECT_THAT(train_cnn(job, context_).error().message,
                HasSubstr("model.safetensors.checkpoint: the file is damaged"));
    EXPECT_TRUE(contents_of(job.checkpointing.beside(job.out).path) == bytes);
}

TEST_F(Training, FineTuningStartsFromTheModelAndAddsToItsHistory) {
    CnnJob first = job_to("first.safetensors");
    first.budget = {200};
    first.rate = 0.005;
    const CnnScore learnt = train_cnn(first, context_).value().curve.back().training;
    CnnJob second = job_to("second.safetensors");
    second.from = first.out;
    second.input = "full";
    second.credit = "games by dt10";
    EXPECT_LT(train_cnn(second, context_).value().curve.back().training.loss, learnt.loss);
    const CnnModel model = parse_cnn(contents_of(second.out)).value();
    EXPECT_EQ(model.net.input, CnnInput::Full);
    EXPECT_THAT(model.history, testing::MatchesRegex(".*--steps 200.*\n.*--from first.safetensors.*games by dt10.\n"));
    second.layers = "reference";
    EXPECT_THAT(train_cnn(second, context_).error().message, HasSubstr("its layers are conv16:20x4"));
}

TEST_F(Training, TheLeakySplitFlattersANetworkThatLearnsByHeart) {
    CnnJob job = job_to("model.safetensors");
    job.budget = {600};
    job.rate = 0.005;
    job.leaky_split = 0.1;
    const CnnCurvePoint last = train_cnn(job, context_).value().curve.back();
    EXPECT_GT(last.leaky.accuracy, 0.8);
    EXPECT_LT(last.held_out.accuracy, 0.6);
    EXPECT_THAT(contents_of(job.csv_path()), HasSubstr(fmt::format(",{:.4f}\n", last.leaky.accuracy)));
    EXPECT_THAT(contents_of(job.plot_path()), HasSubstr("leaky split"));
}

TEST_F(Training, ABatchInSlicesTakesTheStepOfTheWholeBatch) {
    CnnJob job = job_to("model.safetensors");
    job.batch = 301;
    job.budget = {1};
    job.precision = "fp32";
    ASSERT_TRUE(train_cnn(job, context_));
    CnnModel whole = first_network(job).value();
    CnnBackprop backprop(whole, job.batch, false);
    backprop.forward(BatchSource::open(job, CnnInput::Article, context_).value()->batch(0, whole));
    const std::span<const float> gradient = backprop.backward();
    const TensorFile checkpoint = parse_tensor_file(contents_of(job.checkpointing.beside(job.out).path)).value();
    std::vector<float> momentum(gradient.size());
    ASSERT_TRUE(checkpoint.get<float>("momentum", {std::ssize(momentum)}, momentum));
    for (float& value : momentum) value *= 10;  // Adam's first mean is a tenth of the gradient
    EXPECT_THAT(momentum, Pointwise(FloatNear(1e-5), std::vector(gradient.begin(), gradient.end())));
}

TEST_F(Training, ARunThatDivergesWritesNoModel) {
    CnnJob job = job_to("model.safetensors");
    job.rate = 1e20;
    EXPECT_THAT(train_cnn(job, context_).error().message, HasSubstr("diverged"));
    EXPECT_FALSE(file_exists(job.out));
}

}  // namespace
}  // namespace longbar

#else

TEST(Training, IsLeftOut) { GTEST_SKIP() << "LONGBAR_CNN_TRAINING is off"; }

#endif
