#include <nlohmann/json.hpp>

#include "host/record_files.hpp"
#include "net/cnn_model.hpp"
#include "shell.hpp"
#include "train/cnn/job.hpp"
#include "video/encoder.hpp"

namespace longbar {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Imitate : public Shell {
protected:
    void SetUp() override {
        if (const Status built = check_cnn_training_built(); !built) GTEST_SKIP() << built.error().message;
    }

    json json_from(const std::string& words) const {
        return json::parse(output_of("longbar " + words + " --threads 1 --json"));
    }

    // A player for survival, whose style is far from that of any shipped network.
    void record(const std::string& flags) const { output_of("longbar arena --player dt10 --threads 1 " + flags); }
};

TEST_F(Imitate, AFewGamesGiveABotThatIsMoreLikeTheirPlayerAndCanPlay) {
    record("--games 4 --taps 15 --max-lines 230 --record me.games");
    const json result = json_from("imitate me.games --out me.safetensors --steps 10 --games 4 --max-lines 40");
    EXPECT_GT(result["match_after"].get<double>(), result["match_before"].get<double>() + 0.04);
    EXPECT_EQ(result["limits"]["taps"], "15");
    EXPECT_GT(result["play"]["mean_lines"], 25);

    // Other commands find the same figures in the files.
    const json match = json_from("match me.held-out.games --player apprentice --player me.safetensors");
    EXPECT_EQ(match["moves"], result["held_out_moves"]);
    EXPECT_EQ(match["players"][0]["top1"], result["match_before"]);
    EXPECT_EQ(match["players"][1]["top1"], result["match_after"]);
    const json arena =
        json_from("arena --player me.safetensors --games 4 " + result["limits"]["flags"].get<std::string>());
    EXPECT_EQ(arena["players"][0]["mean_score"], result["play"]["mean_score"]);
}

TEST_F(Imitate, FromScratchOwesNothingToATeacherOrAShippedNetwork) {
    record("--games 20 --rules free --no-preview --max-lines 170 --record a.games");
    const json result = json_from("imitate a.games --from-scratch --out a.safetensors --steps 80 --games 0");
    EXPECT_GT(result["match_after"].get<double>(), result["match_before"].get<double>() + 0.1);
    EXPECT_EQ(result["dropped"]["endgame"], 20 * 90);
    const std::string history = parse_cnn(contents("a.safetensors")).value().history;
    EXPECT_THAT(history, testing::StartsWith("imitate a.games --from-scratch --rules free"));
    EXPECT_THAT(history, testing::Not(HasSubstr("teacher")));
}

TEST_F(Imitate, TheTutorialLeadsFromAVideoToABotThatPlaysFromTheScreen) {
    if (const Status video = check_video_output(scratch_.path("1.mp4")); !video) GTEST_SKIP() << video.error().message;
    output_of("longbar play --player dt10 --level 29 --max-lines 6 --video 1.mp4");
    EXPECT_THAT(output_of("longbar imitate 1.mp4 --out bot.safetensors --steps 1 --games 0 --threads 1"),
                HasSubstr("that it never saw"));
    const std::string play = "longbar play --player bot.safetensors --taps das --reaction 18 --max-lines 10 --record ";
    output_of(play + "direct.csv && " + play + "seen.csv --from-screen");
    EXPECT_EQ(contents("seen.csv"), contents("direct.csv"));
}

TEST_F(Imitate, ItGoesOnFromItsCheckpointAndFromNoOther) {
    record("--games 1 --max-lines 20 --record a.games");
    const std::string command = "imitate a.games --from-scratch --out a.safetensors --checkpoint kept --games 0 ";
    json_from(command + "--steps 3");
    EXPECT_EQ(json_from(command + "--steps 1 --resume")["steps"], 3);
    EXPECT_EQ(json_from(command + "--steps 5 --resume")["steps"], 5);
    EXPECT_TRUE(refused(run("longbar " + command + "--resume --taps 12"), "from another command: imitate a.games"));
}

TEST_F(Imitate, OfAMatchItTakesOneFieldOrSaysThatItTakesBoth) {
    record("--games 2 --max-lines 20 --record a.games");
    std::vector<GameRecord> games = read_records(scratch_.path("a.games")).value();
    games[1].player = 2;
    ASSERT_TRUE(write_records(scratch_.path("match.games"), games));
    const std::string command = "imitate match.games --from-scratch --out a.safetensors --steps 1 --games 0 ";
    EXPECT_TRUE(refused(run("longbar " + command), "match.games: it shows 2 players; --field picks one"));
    EXPECT_EQ(json_from(command + "--field 0 --held-out 0")["games"], 2);
    const json result = json_from(command + "--field 2 --held-out 0");
    EXPECT_EQ(result["moves"].get<int>() + result["dropped"]["tuck"].get<int>(), games[1].turns.size());
    EXPECT_TRUE(result["match_after"].is_null());
    EXPECT_TRUE(refused(run("longbar " + command + "--field 3"), "match.games: it has no field 3"));
}

TEST_F(Imitate, BadInputIsRefusedInOneLineAndWritesNothing) {
    record("--games 1 --max-lines 20 --record a.games");
    output_of("longbar convert a.games --out all.csv && head -4 all.csv >short.csv && cp a.games b.held-out.games");
    const std::set<std::string> before = names();
    for (const auto& [words, cause] : std::vector<std::pair<std::string, std::string>>{
             {"short.csv --out a.safetensors", "moves to learn from; expected at least 10"},
             {"a.games missing.games --out a.safetensors", "missing.games"},
             {"a.games --out a.safetensors --max-level 5", "0 moves to learn from at those levels"},
             {"a.games --out a.safetensors --from dt10", "dt10: it is not a CNN"},
             {"a.games --out a.safetensors --rules research", "expected nes or free"},
             {"a.games --out a.games", "a.games"},
             {"b.held-out.games --out b.safetensors", "also an input"},
         }) {
        EXPECT_TRUE(refused(run("longbar imitate " + words), cause));
    }
    EXPECT_TRUE(refused(run("longbar imitate a.games --out a.safetensors --from cnn --from-scratch"), "both given", 2));
    EXPECT_EQ(names(), before);
}

}  // namespace
}  // namespace longbar
