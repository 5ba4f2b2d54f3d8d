#include <nlohmann/json.hpp>

#include "core/random.hpp"
#include "core/text.hpp"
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

class FullDisk : public Shell, public testing::WithParamInterface<std::pair<const char*, const char*>> {};

TEST_P(FullDisk, IsNamedAndDamagesNothing) {
    const auto [command, output] = GetParam();
    scratch_.write(output, "earlier");
    const Outcome outcome = run(fmt::format("ulimit -f 1; longbar {} {}", command, output));
    EXPECT_TRUE(refused(outcome, "cannot write it: File too large"));
    EXPECT_EQ(contents(output), "earlier");
    EXPECT_THAT(names(), ElementsAre(output));
}

INSTANTIATE_TEST_SUITE_P(
    Commands, FullDisk,
    testing::Values(std::pair("evolve --population 70 --generations 1 --threads 1 --out", "a.json"),
                    std::pair("lifespan --height 4 --deaths 10 --threads 1 --checkpoint", "a.checkpoint"),
                    std::pair("play --max-lines 2 --trace", "a.txt"),
                    std::pair(R"(convert "$data/records/version1.games" --out)", "a.csv"),
                    std::pair(R"(dataset "$data/cnn/version1.dataset" --out)", "a.dataset")));

}  // namespace
}  // namespace longbar
