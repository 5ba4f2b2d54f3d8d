#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "dataset/dataset.hpp"
#include "host/files.hpp"
#include "net/cnn_forward.hpp"
#include "support/files.hpp"
#include "support/nets.hpp"
#include "support/program.hpp"
#include "train/cnn/job.hpp"
#include "video/encoder.hpp"

namespace longbar {
namespace {

using nlohmann::json;

json json_from(std::vector<std::string> arguments) {
    arguments.emplace_back("--json");
    const Outcome outcome = run_longbar(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return json::parse(outcome.out);
}

class CnnCommands : public testing::Test {
protected:
    std::string path(std::string_view name) const { return scratch_.path(name); }

    std::string stored(const CnnModel& model) const {
        return scratch_.write("model.safetensors", format_tensor_file(to_tensor_file(model)));
    }

    const std::string sample_ = source_path("tests/data/cnn/version1.dataset");
    Scratch scratch_;
};

class CnnTrainingCommands : public CnnCommands {
    void SetUp() override {
        if (const Status built = check_cnn_training_built(); !built) GTEST_SKIP() << built.error().message;
    }
};

TEST_F(CnnTrainingCommands, TheArticlesStepsLeadFromVideosToABot) {
    if (const Status video = check_video_output(path("1.mp4")); !video) GTEST_SKIP() << video.error().message;
    for (const std::string seed : {"1", "2"}) {
        json_from({"play", "--player", "dt10", "--level", "29", "--max-lines", "6", "--seed", seed, "--video",
                   path(seed + ".mp4")});
    }
    json_from({"scrape", path("1.mp4"), path("2.mp4"), "--out", path("all.games"), "--threads", "1"});
    const json dataset =
        json_from({"dataset", path("all.games"), "--out", path("all.dataset"), "--picture", path("a.png")});
    EXPECT_GE(dataset["training"]["placements"], 12);
    EXPECT_EQ(dataset["held_out"]["games"], 1);
    EXPECT_THAT(contents_of(path("a.png")), testing::StartsWith("\x89PNG"));
    const std::string bot = path("bot.safetensors");
    json_from({"train", "cnn", path("all.dataset"), "--out", bot, "--steps", "200", "--threads", "1"});

    // It has learnt its one game by heart, and so half of all the moves; chance would give a twentieth.
    EXPECT_GT(json_from({"match", path("all.games"), "--player", bot})["top1"], 0.35);
    json_from({"play", "--player", bot, "--record", path("direct.csv")});
    json_from({"play", "--player", bot, "--record", path("seen.csv"), "--from-screen"});
    EXPECT_EQ(contents_of(path("seen.csv")), contents_of(path("direct.csv")));
}

TEST_F(CnnTrainingCommands, AKilledRunLeavesAModelAndResumes) {
    const std::vector<std::string> train{"train",    "cnn",     sample_,     "--out", path("a.safetensors"),
                                         "--layers", "dense44", "--threads", "1"};
    std::vector<std::string> killed{
        "sh", "-c", R"("$@" --seconds 60 & while [ ! -e "$0" ] && kill -0 $!; do sleep 0.1; done; kill -9 $!)",
        path("a.safetensors"), longbar_program()};
    killed.insert(killed.end(), train.begin(), train.end());
    ASSERT_EQ(run_program(killed).status, 0);
    std::vector<std::string> resumed = train;
    resumed.insert(resumed.end(), {"--steps", "1", "--resume"});
    EXPECT_GT(json_from(resumed)["steps"], 1);
    EXPECT_TRUE(parse_cnn(contents_of(path("a.safetensors"))));
}

TEST_F(CnnTrainingCommands, OnnxRuntimeGivesOurOutputs) {
    if (!file_exists(source_path("tests/onnx/node_modules/onnxruntime-web/package.json"))) {
        GTEST_SKIP() << "ONNX Runtime is not installed; run `npm ci` in tests/onnx";
    }
    Random random(1);
    // Between them, every kind of layer and both inputs.
    for (const CnnModel& model :
         {noisy_cnn(kSmallNets[0], CnnInput::Article), noisy_cnn(kSmallNets[1], CnnInput::Full)}) {
        json_from({"export", stored(model), "--out", path("model.onnx")});
        const int planes = plane_count(model.net.input);
        std::string pixels;
        std::vector<float> logits;
        std::vector<float> shares;
        for (int count = 0; count < 3; ++count) {
            const CnnPicture picture = picture_of(random_situation(random), model.net.input);
            for (int i = 0; i < planes * 400; ++i) pixels += picture.lit(i / 400, i / 20 % 20, i % 20) ? '1' : '0';
            const PerAction ours = CnnForward(model).logits(picture);
            std::ranges::copy(ours, std::back_inserter(logits));
            std::ranges::copy(softmax(ours), std::back_inserter(shares));
        }
        const Outcome outcome = run_program({"node", "--liftoff-only", source_path("tests/onnx/run.js"),
                                             path("model.onnx"), std::to_string(planes), pixels});
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        const json theirs = json::parse(outcome.out);
        EXPECT_EQ(theirs["shape"], json({3, kActions}));
        EXPECT_THAT(theirs["logits"].get<std::vector<float>>(), testing::Pointwise(testing::FloatNear(1e-3), logits));
        EXPECT_THAT(theirs["probabilities"].get<std::vector<float>>(),
                    testing::Pointwise(testing::FloatNear(1e-3), shares));
    }
}

TEST_F(CnnCommands, NumPyReadsTheNpz) {
    if (run_program({"sh", "-c", "/usr/bin/python3 -c 'import numpy'"}).status != 0) GTEST_SKIP() << "NumPy is missing";
    json_from({"dataset", sample_, "--out", path("a.dataset")});
    json_from({"dataset", sample_, "--out", path("a.npz"), "--input", "full"});
    const Outcome outcome = run_program({"/usr/bin/python3", "-c",
                                         "import numpy, sys; a = numpy.load(sys.argv[1])\n"
                                         "print(a['x_train'].shape, a['y_train'][-1], a['game_train'][-1], "
                                         "len(a['y_held_out']), ''.join(map(str, a['x_train'][-1].flat)))",
                                         path("a.npz")});
    const Dataset dataset = parse_dataset(contents_of(path("a.dataset"))).value();
    const std::vector<Sample> samples = training_samples(dataset).all;
    const CnnPicture picture = picture_of(samples.back().situation(), CnnInput::Full);
    std::string expected =
        fmt::format("({}, 2, 20, 20) {} 1 {} ", samples.size(), samples.back().action(), turn_count(dataset.held_out));
    for (int i = 0; i < 800; ++i) expected += picture.lit(i / 400, i / 20 % 20, i % 20) ? '1' : '0';
    EXPECT_EQ(outcome.out, expected + "\n") << outcome.err;
}

TEST_F(CnnCommands, APlayerMatchesItsOwnGamesUnderTheirOwnRules) {
    const json result =
        json_from({"match", sample_, "--player", "dt10", "--player", "el-tetris", "--out", path("ranks.csv")});
    EXPECT_EQ(result["moves"], 55);
    EXPECT_EQ(result["top1"], 1);
    EXPECT_LT(result["players"][1]["top1"], result["players"][1]["top3"]);
    EXPECT_EQ(std::ranges::count(contents_of(path("ranks.csv")), '\n'), 1 + 55);
    EXPECT_LT(json_from({"match", sample_, "--player", "dt10", "--max-level", "0"})["moves"], 55);
}

TEST_F(CnnCommands, TheShippedNetworksScoreTetrises) {
    const json result = json_from({"arena", "--player", "cnn", "--player", "human", "--rules", "free", "--games", "4",
                                   "--max-lines", "100", "--threads", "1"});
    for (const int player : {0, 1}) {
        EXPECT_GT(result["players"][player]["mean_lines"], 70);
        EXPECT_GT(result["players"][player]["tetris_rate"], 0.25);
    }
    EXPECT_THAT(json_from({"export", "human", "--out", path("a.safetensors")})["history"].get<std::string>(),
                testing::HasSubstr("NestrisChamps"));
}

TEST_F(CnnCommands, TheApprenticeCanPlayWithDas) {
    const json result = json_from({"arena", "--player", "apprentice", "--taps", "das", "--reaction", "18", "--games",
                                   "6", "--max-lines", "100", "--threads", "1"});
    EXPECT_GT(result["players"][0]["mean_lines"], 75);
}

TEST_F(CnnCommands, TheShippedCnnPlaysTheSameFromTheScreen) {
    std::vector<std::string> play{"play", "--player", "cnn", "--max-lines", "40", "--record", path("a.csv")};
    EXPECT_GE(json_from(play)["lines"], 40);
    const std::string direct = contents_of(path("a.csv"));
    play.emplace_back("--from-screen");
    json_from(play);
    EXPECT_EQ(contents_of(path("a.csv")), direct);
}

TEST_F(CnnCommands, HumanGamesHaveTheirPublishedShareOfTucks) {
    const auto human = reference_path("human/placements.csv");
    if (!human) GTEST_SKIP() << "the human games are not here";
    const json result = json_from({"dataset", *human, "--out", path("a.dataset"), "--hold-out", "nestrischamps"});
    EXPECT_EQ(result["held_out"]["placements"], 3754 - 29);
}

TEST_F(CnnTrainingCommands, BadInputIsRefusedInOneLine) {
    const std::string empty = scratch_.write("empty.csv", "board,cells\n");
    const std::string floating =
        scratch_.write("a.csv", "board,cells\n" + std::string(200, '0') + ",5:0 5:1 5:2 5:3\n");
    const std::string model = stored(noisy_cnn("dense44", CnnInput::Full));
    const std::string out = path("out.safetensors");
    for (const auto& [arguments, cause] : std::vector<std::pair<std::vector<std::string>, std::string>>{
             {{"dataset", empty, "--out", path("a.dataset")}, "empty.csv: the dataset is empty"},
             {{"dataset", floating, "--out", path("a.dataset")}, "line 2: the cells 5:0 5:1 5:2 5:3 rest on nothing"},
             {{"dataset", sample_, "--out", empty}, "expected a name that ends in .dataset"},
             {{"dataset", scratch_.write("a.mp4", "video"), "--out", path("a.dataset")}, "`scrape`"},
             {{"train", "cnn", "--out", out}, "nothing to learn from"},
             {{"train", "cnn", model, "--out", out}, "its kind is 'cnn'; expected 'dataset'"},
             {{"train", "cnn", sample_, "--out", out, "--from", "dt10"}, "dt10: it is not a CNN"},
             {{"train", "cnn", sample_, "--out", out, "--from", model, "--input", "article"}, "cannot be narrowed"},
             {{"train", "cnn", sample_, "--out", out, "--layers", "conv8,rnn"}, "--layers: layer 2, 'rnn'"},
             {{"train", "cnn", sample_, "--out", out, "--layers", "conv512,conv512", "--batch", "8192"}, "memory"},
             {{"train", "cnn", sample_, "--out", out, "--batch", "0"}, "--batch is 0"},
             {{"train", "cnn", sample_, "--out", path("no/out.safetensors")}, "no/out.safetensors"},
             {{"match", empty, "--player", "dt10"}, "no move to match"},
             {{"match", floating, "--out", floating}, "also an input"},
             {{"export", "dt10", "--out", path("a.onnx")}, "not a CNN"},
             {{"play", "--player", "dt10", "--from-screen"}, "needs a CNN"},
             {{"dataset", sample_, "--out", path("a.dataset"), "--augment", "mirror,flip"},
              "'flip' is no augmentation"},
         }) {
        EXPECT_TRUE(refused(run_longbar(arguments), cause));
    }
    EXPECT_FALSE(file_exists(out));
}

}  // namespace
}  // namespace longbar
