#include "train/value/trainer.hpp"

#include <gmock/gmock.h>

#include <cstring>
#include <set>

#include "arena/arena.hpp"
#include "arena/statistics.hpp"
#include "host/shipped_players.hpp"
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

TensorFile reread(const TensorFile& file) { return parse_tensor_file(format_tensor_file(file)).value(); }

TEST(ValueTrainer, ResumesInAnyLessonToTheSameModelOnAnyNumberOfThreads) {
    const ValueTraining training{.budget = {26 * 8192}};
    Executor alone;
    ThreadPool pool(3);
    ValueTrainer unbroken(training);
    ValueTrainer broken(training);
    std::set<Lesson> lessons;
    TensorFile checkpoint;
    while (unbroken.fraction_done() < 1) {
        ASSERT_TRUE(unbroken.run_round(alone) && broken.run_round(pool));
        if (!lessons.insert(broken.lesson()).second || lessons.size() % 2 == 0) continue;
        checkpoint = reread(broken.checkpoint());
        broken = ValueTrainer(training);
        ASSERT_TRUE(broken.resume(checkpoint));
    }
    EXPECT_EQ(lessons.size(), 5);
    EXPECT_TRUE(format_tensor_file(unbroken.model()) == format_tensor_file(broken.model()));
    const ValueModel model = load_value_model(reread(broken.model())).value();
    EXPECT_TRUE(model.knows_misdrops() && model.forecaster);

    ValueTrainer other({.seed = 2, .budget = training.budget});
    EXPECT_THAT(other.resume(checkpoint).error().message, HasSubstr("--seed 1, and here that is 2"));
}

// Such checkpoints are 7 and 17 MB, so these samples are formulas, in the names and shapes of the released files.
TEST(ValueTrainer, ACheckpointOfAnEarlierVersionGoesOnWithItsWeights) {
    struct Released {
        int version;
        int rows;
        int heads;
        std::string flags;
    };
    for (const auto& [version, rows, heads, flags] :
         {Released{1, 8681, 12}, {2, 8681, 12, " --encoding 1"}, {2, 17'912, 28}}) {
        TensorFile file = TensorFile::of_kind("value checkpoint", version);
        file.metadata["command"] = "train value --positions 30000 --rate 1e-09 --deep 0 --seed 1" + flags;
        if (version == 2) file.metadata["encoding"] = heads == 12 ? "1" : "2";
        const auto put = [&]<class T>(const std::string& name, const TensorShape& shape, T value) {
            file.put<T>(name, shape, std::vector<T>(shape[0] * (shape.size() > 1 ? shape[1] : 1), value));
        };
        put("rows", {rows * 128}, 0.03125F);
        put("row_variances", {rows}, 0.0F);
        put("heads", {heads * 17'600}, 0.0F);
        put("totals", {1, 32}, std::uint8_t{});
        put("games", {2048, 88}, std::uint8_t{});
        put("samples", {8192, version == 1 ? 108 : 140}, std::uint8_t{});
        put("curve", {1, 32}, std::uint8_t{});
        constexpr std::int64_t kPositions = 8192;
        constexpr double kScore = 1234;
        std::memcpy(file.tensors["totals"].bytes.data(), &kPositions, sizeof kPositions);
        std::memcpy(file.tensors["curve"].bytes.data() + 24, &kScore, sizeof kScore);

        const ValueTraining training{.budget = {30'000}, .rate = 1e-9};
        ValueTrainer trainer(training);
        const Status resumed = trainer.resume(reread(file));
        ASSERT_TRUE(resumed) << resumed.error().message;
        Executor executor;
        ASSERT_TRUE(trainer.run_round(executor));
        EXPECT_EQ(trainer.positions(), 2 * kPositions);
        EXPECT_EQ(trainer.points().at(0).score, kScore);
        EXPECT_EQ(load_value_model(reread(trainer.model())).value().net.rows[8000].weights[5], 64);
        EXPECT_THAT(trainer.model().text("command"), HasSubstr("--lessons speeds"));

        ValueTrainer again(training);
        ASSERT_TRUE(again.resume(reread(trainer.checkpoint())));
        EXPECT_TRUE(format_tensor_file(again.model()) == format_tensor_file(trainer.model()));
    }
}

TEST(ValueTrainer, TheLessonsOfSlipsAndChancesLeaveSteadyPlayAsItWas) {
    const TensorFile start = parse_tensor_file(read_player_file("champion").value()).value();
    ValueTrainer trainer(
        {.budget = {5 * 8192}, .from = "champion", .chosen_lessons = {Lesson::Slips, Lesson::Chances}});
    ASSERT_TRUE(trainer.start_from(start));
    for (Executor executor; trainer.fraction_done() < 1;) ASSERT_TRUE(trainer.run_round(executor));
    const ValueNet before = load_value_model(start).value().net;
    const ValueNet after = load_value_model(reread(trainer.model())).value().net;
    EXPECT_EQ(std::memcmp(before.rows.data(), after.rows.data(), kFirstSlipRow * sizeof(ValueNet::Row)), 0);
    EXPECT_EQ(games_of(start).score.mean, games_of(reread(trainer.model())).score.mean);
}

TEST(TrainValue, LearnsFromRandomWeights) {
    const Scratch scratch;
    const std::string model = scratch.path("model.safetensors");
    ASSERT_EQ(run_longbar({"train", "value", "--positions", "300000", "--lessons", "easy", "--out", model}).status, 0);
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
    const std::string other = scratch.path("other.safetensors");
    EXPECT_TRUE(refused(run_longbar({"train", "value", "--lessons", "slips", "--out", other}), "start --from", 2));
    EXPECT_TRUE(
        refused(run_longbar({"train", "value", "--lessons", "easy,tucks", "--out", other}), "no lesson 'tucks'", 2));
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
