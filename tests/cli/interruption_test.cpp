#include <nlohmann/json.hpp>

#include "core/random.hpp"
#include "core/text.hpp"
#include "net/tensor_file.hpp"
#include "shell.hpp"

namespace longbar {
namespace {

using testing::ElementsAre;

class Interruption : public Shell {
protected:
    // Runs a command in the folder `whole`, and in `broken` with each signal at a random moment before it may finish.
    // What is expected holds wherever the signals land.
    void run_both_ways(const std::string& command, double most_seconds) const {
        const std::string report = " --threads 1 --json >report";
        const std::string resumed =
            "longbar " + command + " $([[ -e $(echo a*.checkpoint) ]] && echo --resume)" + report;
        output_of("mkdir whole broken && cd whole && longbar " + command + report);
        Random random(1);
        for (const char* signal : {"INT", "KILL", "TERM"}) {
            const double seconds = most_seconds * (0.5 + 0.5 * random.uniform());
            const Outcome outcome =
                run(fmt::format("cd broken; timeout --foreground -s {} {:.3f} {}", signal, seconds, resumed));
            EXPECT_THAT(outcome.err, testing::AnyOf("", testing::HasSubstr("stopped"), testing::HasSubstr("Killed")));
        }
        output_of("cd broken; " + resumed);
        EXPECT_EQ(output_of("ls broken"), output_of("ls whole"));
    }

    // A run that starts afresh ends as one that goes on, so only a checkpoint that differs from its own tells them
    // apart. `other` holds a run of seed 2, `whole` one of seed 1, and `planted` one of seed 1 that resumes seed 2's.
    void resume_planted(const std::string& command, const std::string& first_part, const std::string& all) const {
        const std::string start = "longbar " + command + " --checkpoint kept --threads 1 --json >report ";
        output_of("mkdir other whole planted && cd other && " + start + first_part + " --seed 2");
        output_of("cd whole && " + start + all);
        TensorFile planted = parse_tensor_file(contents("other/kept")).value();
        planted.metadata = parse_tensor_file(contents("whole/kept")).value().metadata;
        scratch_.write("planted/kept", format_tensor_file(planted));
        output_of("cd planted && " + start + all + " --resume");
    }

    void expect_curve_to_go_on() const {
        EXPECT_THAT(contents("planted/a.curve.csv"), testing::StartsWith(contents("other/a.curve.csv")));
        EXPECT_THAT(contents("whole/a.curve.csv"), testing::Not(testing::StartsWith(contents("other/a.curve.csv"))));
    }

    nlohmann::json report_in(const std::string& folder) const {
        nlohmann::json report = nlohmann::json::parse(contents(folder + "/report"));
        report.erase("seconds");
        if (report.contains("players")) report["players"][0].erase("seconds");
        return report;
    }
};

TEST_F(Interruption, EvolveResumesToTheSamePlayer) {
    run_both_ways("evolve --rules research --height 6 --population 70 --generations 25 --out a.json", 0.15);
    EXPECT_EQ(contents("broken/a.json"), contents("whole/a.json"));
    EXPECT_EQ(contents("broken/a.curve.csv"), contents("whole/a.curve.csv"));
}

TEST_F(Interruption, ArenaResumesToTheSameMeans) {
    run_both_ways("arena --rules research --height 8 --games 300 --checkpoint a.checkpoint", 0.15);
    EXPECT_EQ(report_in("broken"), report_in("whole"));
}

TEST_F(Interruption, LifespanResumesToTheSameEstimate) {
    run_both_ways("lifespan --height 8 --copies 16 --repeats 60 --checkpoint a.checkpoint", 0.15);
    EXPECT_EQ(report_in("broken"), report_in("whole"));
}

TEST_F(Interruption, TrainValueResumesToTheSameModel) {
    run_both_ways("train value --positions 24000 --out a.safetensors", 0.2);
    EXPECT_TRUE(contents("broken/a.safetensors") == contents("whole/a.safetensors"));
    EXPECT_EQ(output_of("tail -1 broken/a.curve.csv | cut -d, -f2-"),
              output_of("tail -1 whole/a.curve.csv | cut -d, -f2-"));
}

TEST_F(Interruption, TrainCnnResumesToTheSameModel) {
    if (!LONGBAR_CNN_TRAINING) GTEST_SKIP() << "this build cannot train a CNN";
    run_both_ways(R"(train cnn "$data/cnn/version1.dataset" --layers dense16 --steps 600 --out a.safetensors)", 0.15);
    EXPECT_TRUE(contents("broken/a.safetensors") == contents("whole/a.safetensors"));
}

TEST_F(Interruption, EvolveGoesOnFromItsCheckpoint) {
    resume_planted("evolve --rules research --height 6 --population 70 --out a.json", "--generations 3",
                   "--generations 5");
    expect_curve_to_go_on();
    EXPECT_EQ(report_in("planted")["generations"], 5);
}

TEST_F(Interruption, ArenaGoesOnFromItsCheckpoint) {
    resume_planted("arena --rules research --height 6 --games 20", "", "");
    EXPECT_EQ(report_in("planted")["players"], report_in("other")["players"]);
    EXPECT_NE(report_in("planted")["players"], report_in("whole")["players"]);
}

TEST_F(Interruption, LifespanGoesOnFromItsCheckpoint) {
    resume_planted("lifespan --height 8 --copies 16", "--repeats 5", "--repeats 8");
    EXPECT_EQ(report_in("planted")["repeats"], 8);
    EXPECT_NE(report_in("planted")["pieces"], report_in("whole")["pieces"]);
}

TEST_F(Interruption, TrainValueGoesOnFromItsCheckpoint) {
    resume_planted("train value --positions 16000 --lessons easy --out a.safetensors", "", "");
    expect_curve_to_go_on();
    EXPECT_NE(report_in("planted")["error"], report_in("whole")["error"]);
}

TEST_F(Interruption, TrainCnnGoesOnFromItsCheckpoint) {
    if (!LONGBAR_CNN_TRAINING) GTEST_SKIP() << "this build cannot train a CNN";
    resume_planted(R"(train cnn "$data/cnn/version1.dataset" --layers dense16 --out a.safetensors)", "--steps 100",
                   "--steps 200");
    expect_curve_to_go_on();
    EXPECT_EQ(report_in("planted")["steps"], 200);
}

TEST_F(Interruption, ACheckpointMayNotTakeTheNameOfAnotherOutput) {
    EXPECT_TRUE(
        refused(run("longbar train value --out a.safetensors --checkpoint ./a.safetensors"), "a name of its own"));
    EXPECT_TRUE(refused(run("longbar evolve --out a.json --checkpoint a.curve.csv"), "a name of its own"));
    EXPECT_THAT(names(), testing::IsEmpty());
}

// Each is followed by its length: a short one, or one that no test outlasts.
struct LongCommand {
    const char* words;
    const char* brief;
    const char* endless;
};

class Checkpoints : public Shell, public testing::WithParamInterface<LongCommand> {
protected:
    void SetUp() override {
        if (!LONGBAR_CNN_TRAINING && std::string_view(GetParam().words).find("cnn") != std::string_view::npos) {
            GTEST_SKIP() << "this build cannot train a CNN";
        }
    }

    static std::string command(const char* length) {
        return fmt::format("longbar {} {} --threads 1 --checkpoint kept", GetParam().words, length);
    }
};

TEST_P(Checkpoints, ReplaceNoOtherFile) {
    for (const char* file : {"$data/../../models/cnn.safetensors", "$data/records/version1.csv"}) {
        output_of(fmt::format(R"(cp "{}" kept)", file));
        for (const char* flag : {"", " --restart", " --resume"}) {
            EXPECT_TRUE(refused(run(command(GetParam().brief) + flag), "kept: it is not a checkpoint"));
        }
        output_of(fmt::format(R"(cmp "{}" kept)", file));
    }
}

TEST_P(Checkpoints, OfAnUnfinishedRunYieldOnlyToARestart) {
    const std::string brief = command(GetParam().brief);
    output_of(command(GetParam().endless) +
              " & until [[ -e kept ]]; do sleep 0.02; kill -0 $! || exit; done; kill $!; ! wait $!");
    const std::string before = output_of("cksum *");
    EXPECT_TRUE(refused(run(brief), "--resume goes on from it, and --restart starts anew"));
    EXPECT_TRUE(refused(run(brief + " --resume --restart"), "both given", 2));
    EXPECT_EQ(output_of("cksum *"), before);
    output_of(brief + " --restart && " + brief);
}

INSTANTIATE_TEST_SUITE_P(
    Commands, Checkpoints,
    testing::Values(LongCommand{"arena --rules research --height 8", "--games 2", "--games 1000000"},
                    LongCommand{"lifespan --height 8 --copies 16", "--repeats 1", "--seconds 1000"},
                    LongCommand{"evolve --population 70 --out a.json", "--generations 1", "--seconds 1000"},
                    LongCommand{"train value --out a.safetensors", "--positions 1", "--seconds 1000"},
                    LongCommand{R"(train cnn "$data/cnn/version1.dataset" --layers dense2 --out a.safetensors)",
                                "--steps 1", "--seconds 1000"}));

class ReleasedCheckpoint : public Shell {
protected:
    nlohmann::json resumed(const std::string& name, const std::string& command) const {
        return nlohmann::json::parse(output_of(fmt::format(
            R"(cp "$data/checkpoints/{}" kept && longbar {} --checkpoint kept --resume --json)", name, command)));
    }
};

TEST_F(ReleasedCheckpoint, OfArenaResumes) {
    const auto report = resumed("arena1.checkpoint", "arena --rules research --height 6 --player dt20 --games 12");
    EXPECT_EQ(report["players"][0]["games"], 12);
    const auto state_in = [](const std::string& path) {
        return parse_tensor_file(contents_of(path))->tensors["state"].bytes;
    };
    // With the seconds of that run.
    EXPECT_EQ(state_in(scratch_.path("kept")), state_in(source_path("tests/data/checkpoints/arena1.checkpoint")));
}

TEST_F(ReleasedCheckpoint, KeepsEverySettingOfItsSentence) {
    const std::string arena =
        "arena --player dt10 --games 2 --level 19 --taps das --quick-tap --reaction 9 --killscreen 39 --no-preview "
        "--lines 1230 --max-lines 1234 --board xxx....... --piece T --next I --gym-seed 12AB34";
    EXPECT_EQ(resumed("arena1_nes.checkpoint", arena)["players"][0]["games"], 2);
    EXPECT_TRUE(refused(run(R"(cp "$data/checkpoints/arena1_nes.checkpoint" kept && longbar )" + arena +
                            " --console --checkpoint kept --resume"),
                        "--console was not given"));
    const std::string evolve =
        "evolve --player genetic --real-games --taps 12 --plain-moves --max-lines 1 --population 8";
    EXPECT_EQ(resumed("evolve1_real.checkpoint", evolve + " --generations 1 --out a.json")["generations"], 2);
}

TEST_F(ReleasedCheckpoint, IsTakenToBeUnfinished) {
    EXPECT_TRUE(
        refused(run(R"(cp "$data/checkpoints/evolve1.checkpoint" a.json.checkpoint; longbar evolve --out a.json)"),
                "may not be finished"));
}

TEST_F(ReleasedCheckpoint, OfVersion2KeepsItsSeconds) {
    EXPECT_EQ(
        resumed("arena2.checkpoint", "arena --player dt10 --games 2 --taps 12 --max-lines 4")["players"][0]["seconds"],
        0.005490773000000001);
}

TEST_F(ReleasedCheckpoint, OfLifespanResumes) {
    EXPECT_EQ(resumed("lifespan1.checkpoint", "lifespan --height 8 --copies 16 --repeats 1")["repeats"], 5);
}

TEST_F(ReleasedCheckpoint, OfTrainCnnResumes) {
    if (!LONGBAR_CNN_TRAINING) GTEST_SKIP() << "this build cannot train a CNN";
    const std::string command =
        R"(train cnn "$data/cnn/version1.dataset" --layers dense2 --out a.safetensors --steps )";
    EXPECT_EQ(resumed("cnn1.checkpoint", command + "1")["steps"], 100);
    EXPECT_EQ(resumed("cnn1.checkpoint", command + "120")["steps"], 120);
}

class FullDisk : public Shell, public testing::WithParamInterface<std::pair<const char*, const char*>> {};

TEST_P(FullDisk, IsNamedAndDamagesNothing) {
    const auto [command, output] = GetParam();
    const bool is_checkpoint = std::string_view(output).ends_with(".checkpoint");
    const std::string earlier =
        is_checkpoint ? contents_of(source_path("tests/data/checkpoints/arena1.checkpoint")) : "earlier";
    scratch_.write(output, earlier);
    const Outcome outcome = run(fmt::format("ulimit -f 1; longbar {} {}", command, output));
    EXPECT_TRUE(refused(outcome, "cannot write it: File too large"));
    EXPECT_EQ(contents(output), earlier);
    EXPECT_THAT(names(), ElementsAre(output));
}

INSTANTIATE_TEST_SUITE_P(
    Commands, FullDisk,
    testing::Values(std::pair("evolve --population 70 --generations 1 --threads 1 --out", "a.json"),
                    std::pair("lifespan --height 4 --deaths 10 --threads 1 --restart --checkpoint", "a.checkpoint"),
                    std::pair("play --max-lines 2 --trace", "a.txt"),
                    std::pair(R"(convert "$data/records/version1.games" --out)", "a.csv"),
                    std::pair(R"(dataset "$data/cnn/version1.dataset" --out)", "a.dataset")));

}  // namespace
}  // namespace longbar
