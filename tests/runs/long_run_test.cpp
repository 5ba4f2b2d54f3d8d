#include "runs/long_run.hpp"

#include <gmock/gmock.h>

#include <map>

#include "runs/budget.hpp"
#include "runs/curve.hpp"

namespace longbar {
namespace {

// Files in memory, and a clock that the test sets.
struct StagedContext : Context {
    double seconds() const override { return now; }
    bool stopping() const override { return stop; }
    Status check_writable(const std::string& /*path*/) override { return {}; }
    bool has_file(const std::string& path) override { return files.contains(path); }
    Result<std::string> read(const std::string& path, std::size_t /*max_bytes*/) override { return files.at(path); }
    Status write(const std::string& path, std::string_view bytes, std::size_t /*max_bytes*/) override {
        files[path] = bytes;
        return {};
    }
    void remove(const std::string& path) override { files.erase(path); }

    std::map<std::string, std::string> files;
    double now = 100;
    bool stop = false;
};

TEST(LongRun, SavesEverLessOftenDownToASteadyPace) {
    StagedContext context;
    LongRun run(context, {"kept"}, kSaveSeldom);
    std::vector<double> saves;
    for (; run.goes_on(110); ++context.now) {
        if (run.save_due() && run.save(TensorFile{})) saves.push_back(run.seconds());
    }
    EXPECT_THAT(saves, testing::ElementsAre(3, 6, 12, 24, 48, 78, 108));
    EXPECT_TRUE(run.finish());
}

TEST(LongRun, AStopSaysHowToGoOn) {
    StagedContext context;
    LongRun run(context, Checkpointing{}.beside("a.json"), kSaveOften);
    context.stop = true;
    EXPECT_FALSE(run.goes_on());
    EXPECT_EQ(run.finish().error().message, "stopped; --resume goes on from a.json.checkpoint");
}

TEST(LongRun, APassingCheckpointGoesWhenTheRunIsDone) {
    StagedContext context;
    context.files["arena.checkpoint"] = format_tensor_file(TensorFile::of_kind("arena checkpoint", 1));
    LongRun run = LongRun::shared(context, {.resume = true}, "arena").value();
    std::string restored;
    EXPECT_TRUE(run.resume([&](const TensorFile& file) {
        restored = file.text("kind");
        return Status();
    }));
    EXPECT_EQ(restored, "arena checkpoint");
    EXPECT_TRUE(run.finish());
    EXPECT_TRUE(context.files.empty());
}

TEST(LongRun, ADamagedCheckpointIsNotResumedAndYieldsToARestart) {
    StagedContext context;
    TensorFile file = TensorFile::of_kind("arena checkpoint", 2);
    file.put<std::int64_t>("state", {1}, std::vector<std::int64_t>{7});
    ASSERT_TRUE(LongRun(context, {"kept"}, kSaveOften).save(file));
    context.files["kept"].back() ^= 1;
    const auto start = [&](Checkpointing how) {
        return LongRun(context, std::move(how), kSaveOften).resume([](const TensorFile&) { return Status(); });
    };
    EXPECT_THAT(start({"kept", true}).error().message, testing::HasSubstr("damaged"));
    EXPECT_EQ(start({"kept"}).error().code, ErrorCode::UnfinishedRun);
    EXPECT_EQ(start({"kept"}).error().value("checkpoint"), "kept");
    EXPECT_TRUE(start({.path = "kept", .restart = true}));
}

TEST(Budget, TheNearerLimitCounts) {
    const Budget budget{.work = 10, .seconds = 100};
    EXPECT_DOUBLE_EQ(budget.fraction_done(5, 20), 0.5);
    EXPECT_DOUBLE_EQ(budget.fraction_done(1, 20), 0.2);
    EXPECT_DOUBLE_EQ(budget.fraction_done(11, 0), 1);
}

TEST(Curve, AFigureThatWasNotMeasuredIsBlank) {
    EXPECT_EQ(format_csv({{{"step"}, {"loss", 2}}, {{1, std::nullopt}, {2, 0.126}}}), "step,loss\n1,\n2,0.13\n");
}

}  // namespace
}  // namespace longbar
