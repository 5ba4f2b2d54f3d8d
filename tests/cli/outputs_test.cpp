#include "shell.hpp"

namespace longbar {
namespace {

using Outputs = Shell;

TEST_F(Outputs, NeverReplaceAnInput) {
    output_of(R"(cp "$data/records/version1.games" a.games)");
    output_of(R"(cp "$data/../../models/genetic.json" a.json; cp "$data/../../models/cnn.safetensors" a.safetensors)");
    scratch_.write("shot-2.png", "a picture");
    const std::string before = output_of("cksum *");
    for (const std::string command : {
             "convert a.games --field 1 --out ./a.games",
             "evolve --player a.json --generations 1 --out a.json",
             "scrape a.png shot-2.png --preview shot.png",
             "train cnn a.games --from a.safetensors --out a.safetensors",
         }) {
        if (command.starts_with("train") && !LONGBAR_CNN_TRAINING) continue;
        EXPECT_TRUE(refused(run("longbar " + command), "it is also an input")) << command;
    }
    EXPECT_EQ(output_of("cksum *"), before);
}

TEST_F(Outputs, MayNotHaveTheNameOfAnotherFormat) {
    EXPECT_TRUE(refused(run("longbar dataset a.games --out a.mp4"), "expected a name that ends in .dataset"));
    EXPECT_TRUE(refused(run("longbar train value --out a.onnx"), "expected a name that ends in .safetensors"));
    EXPECT_TRUE(refused(run("longbar evolve --out a.games"), "expected a name that ends in .json"));
    EXPECT_TRUE(refused(run("longbar demo --out a.csv"), "expected a name that ends in .json"));
}

TEST_F(Outputs, OfTrainingLeaveFilesOfTheSameStemAlone) {
    scratch_.write("mine.csv", "records");
    const std::string evolve = "longbar evolve --population 70 --generations 1 --threads 1 --out mine.json";
    output_of(evolve + " && longbar train value --positions 1 --threads 1 --out mine.safetensors && " + evolve +
              " --resume");
    EXPECT_EQ(contents("mine.csv"), "records");
}

}  // namespace
}  // namespace longbar
