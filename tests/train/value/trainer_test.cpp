#include "train/value/trainer.hpp"

#include <gmock/gmock.h>

#include <cstring>

#include "arena/arena.hpp"
#include "arena/statistics.hpp"
#include "host/thread_pool.hpp"
#include "players/value/champion.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace longbar {
namespace {

using testing::HasSubstr;

Summary games_of(const TensorFile& model) {
    Executor executor;
    const Champion player(load_value_model(model).value(), 0);
    return summarize(play_series(player, {.rules = {.max_lines = 100}, .games = 20}, executor).games, RuleSet::Nes);
}

TEST(ValueTrainer, ResumesToTheSameModelOnAnyNumberOfThreads) {
    const ValueTraining training{.budget = {60'000}};
    Executor alone;
    ThreadPool pool(3);
    ValueTrainer unbroken(training);
    for (int round = 0; round < 6; ++round) ASSERT_TRUE(unbroken.run_round(alone));
    const TensorFile checkpoint = parse_tensor_file(format_tensor_file(unbroken.checkpoint())).value();
    ValueTrainer resumed(training);
    ASSERT_TRUE(resumed.resume(checkpoint));
    while (unbroken.fraction_done() < 1) ASSERT_TRUE(unbroken.run_round(alone) && resumed.run_round(pool));
    EXPECT_TRUE(format_tensor_file(unbroken.model()) == format_tensor_file(resumed.model()));

    ValueTrainer other({.seed = 2, .budget = {60'000}});
    EXPECT_THAT(other.resume(checkpoint).error().message, HasSubstr("--seed 1`, and this run is"));
}

// A checkpoint of version 1 is 7 MB, so this sample is nearly all zeros, in the names and shapes of the released files.
TEST(ValueTrainer, ACheckpointOfVersion1GoesOnInItsOwnEncoding) {
    TensorFile released = TensorFile::of_kind("value checkpoint", 1);
    released.metadata["command"] = "train value --positions 30000 --rate 0.001 --deep 0 --seed 1";
    const auto put_zeros = [&]<class T>(const std::string& name, const TensorShape& shape, T zero) {
        released.put<T>(name, shape, std::vector<T>(shape[0] * (shape.size() > 1 ? shape[1] : 1), zero));
    };
    put_zeros("rows", {8681 * 128}, 0.0F);
    put_zeros("row_variances", {8681}, 0.0F);
    put_zeros("heads", {211'200}, 0.0F);
    put_zeros("totals", {1, 32}, std::uint8_t{});
    put_zeros("games", {2048, 88}, std::uint8_t{});
    put_zeros("samples", {8192, 108}, std::uint8_t{});
    put_zeros("curve", {0, 32}, std::uint8_t{});
    constexpr std::int64_t kPositions = 8192;
    std::memcpy(released.tensors["totals"].bytes.data(), &kPositions, sizeof kPositions);
    constexpr float kShare = 0.5F;  // each sample's last number
    for (int end = 108; end <= 8192 * 108; end += 108) {
        std::memcpy(released.tensors["samples"].bytes.data() + end - sizeof kShare, &kShare, sizeof kShare);
    }

    ValueTrainer trainer({.budget = {30'000}});
    const Status resumed = trainer.resume(parse_tensor_file(format_tensor_file(released)).value());
    ASSERT_TRUE(resumed) << resumed.error().message;
    Executor executor;
    ASSERT_TRUE(trainer.run_round(executor));
    EXPECT_EQ(trainer.positions(), 2 * kPositions);
    EXPECT_EQ(trainer.model().text("version"), "1");

    ValueTrainer again({.budget = {30'000}});
    ASSERT_TRUE(again.resume(parse_tensor_file(format_tensor_file(trainer.checkpoint())).value()));
    EXPECT_TRUE(format_tensor_file(again.model()) == format_tensor_file(trainer.model()));
}

TEST(TrainValue, LearnsFromRandomWeights) {
    const Scratch scratch;
    const std::string model = scratch.path("model.safetensors");
    ASSERT_EQ(run_longbar({"train", "value", "--positions", "300000", "--out", model}).status, 0);
    EXPECT_THAT(contents_of(scratch.path("model.curve.csv")), HasSubstr("seconds,positions,error,score\n"));
    const Summary before = games_of(parse_tensor_file(format_tensor_file(ValueTrainer({}).model())).value());
    const Summary after = games_of(parse_tensor_file(contents_of(model)).value());
    EXPECT_GT(after.pieces, before.pieces * 5 / 4);
    EXPECT_GT(after.lines.mean, before.lines.mean);
}

TEST(TrainValue, StartsFromAModelAndRecordsIt) {
    const Scratch scratch;
    const std::string path = scratch.path("model.safetensors");
    ASSERT_EQ(run_longbar({"train", "value", "--from", "champion", "--positions", "20000", "--out", path}).status, 0);
    const TensorFile model = parse_tensor_file(contents_of(path)).value();
    EXPECT_GT(games_of(model).lines.mean, 90);
    EXPECT_THAT(model.text("command"), HasSubstr("--from champion"));
    EXPECT_THAT(model.text("data"), HasSubstr("from random weights"));

    EXPECT_TRUE(refused(run_longbar({"train", "value", "--from", path, "--out", path}), "model.safetensors"));
    EXPECT_TRUE(refused(run_longbar({"train", "value", "--from", "cnn", "--out", path}), "cannot start from 'cnn'"));
    EXPECT_TRUE(refused(
        run_longbar({"train", "value", "--from", path, "--encoding", "1", "--out", scratch.path("old.safetensors")}),
        "its input encoding is 2"));
}

TEST(TrainValue, EndsWithAnErrorAndKeepsItsCheckpointWhenTheLossIsNotFinite) {
    const Scratch scratch;
    const std::string last_good = format_tensor_file(TensorFile::of_kind("value checkpoint", 1));
    const std::string checkpoint = scratch.write("model.st.checkpoint", last_good);
    EXPECT_TRUE(refused(run_longbar({"train", "value", "--positions", "90000", "--rate", "1e38", "--restart", "--out",
                                     scratch.path("model.st")}),
                        "stopped being finite"));
    EXPECT_EQ(contents_of(checkpoint), last_good);
}

}  // namespace
}  // namespace longbar
