#include <nlohmann/json.hpp>

#include "host/record_files.hpp"
#include "shell.hpp"
#include "video/encoder.hpp"

namespace longbar {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using GameFlags = Shell;

TEST_F(GameFlags, PalTapsAtMost25TimesASecondAndItsTraceReplays) {
    output_of("longbar play --region pal --player dt20 --max-lines 4 --trace t.txt --json");
    EXPECT_THAT(contents("t.txt"), testing::StartsWith("region pal\n"));
    EXPECT_TRUE(output_of("longbar trace t.txt") == contents("t.txt"));
    EXPECT_THAT(output_of("longbar arena --region PAL --player dt20 --max-lines 1 --games 1"), HasSubstr("PAL, 25 Hz"));
    EXPECT_TRUE(refused(run("longbar play --region pal --taps 26"), "PAL allows at most 25"));
    EXPECT_TRUE(refused(run("longbar play --region secam"), "expected ntsc or pal"));
}

TEST_F(GameFlags, APalVideoHas50FramesASecond) {
    if (const Status video = check_video_output(scratch_.path("a.mp4")); !video) GTEST_SKIP() << video.error().message;
    output_of("longbar play --region pal --player dt20 --max-lines 1 --video a.mp4");
    EXPECT_EQ(output_of("ffprobe -v error -show_entries stream=r_frame_rate -of csv=p=0 a.mp4"), "50/1\n");
}

TEST_F(GameFlags, AreRefusedWhereTheyCannotBeKept) {
    EXPECT_TRUE(refused(run("longbar arena --misdrops 2"), "--misdrops is 2; expected 0 to 1"));
    EXPECT_TRUE(refused(run("longbar arena --rules free --misdrops 0.1"), "needs nes rules"));
    EXPECT_TRUE(refused(run("longbar arena --rules research --goal 5"), "needs nes or free rules"));
    EXPECT_TRUE(refused(run("longbar evolve --rules nes --misdrops 0.1 --out e.json"), "need --real-games"));
    EXPECT_TRUE(refused(run("longbar evolve --rules nes --real-games --goal 5 --out e.json"), "has no --goal"));
    EXPECT_TRUE(refused(run("longbar lua --misdrops 0.1"), "has no --misdrops"));
}

TEST_F(GameFlags, ARecordKeepsThemAndItsReviewUsesThem) {
    for (const std::string file : {"g.games", "g.csv"}) {
        output_of(
            "longbar arena --player dt20 --games 1 --max-lines 2 --region pal --taps das-only --misdrops 0.03 --goal "
            "5000 --record " +
            file);
        const json limits = json::parse(output_of("longbar review --search 0 --json " + file))["games"][0]["limits"];
        EXPECT_EQ(limits["region"], "pal");
        EXPECT_EQ(limits["taps"], "das-only");
        EXPECT_EQ(limits["misdrops"], 0.03);
        EXPECT_EQ(limits["goal"], 5000);
    }
    const Rules stored = read_records(source_path("tests/data/records/version3.games")).value().at(0).rules.value();
    EXPECT_EQ(describe(stored),
              "nes rules, level 18, PAL, DAS-only rule, reaction 0, 3% misdrops, up to 2 lines, goal 5,000");
}

TEST_F(GameFlags, AGoalCountsTheScoreThatAGameStartsWith) {
    const auto rate_from = [&](const std::string& score) {
        return json::parse(
            output_of("longbar arena --player dt20 --games 3 --max-lines 2 --goal 500000 --json --score " +
                      score))["players"][0]["goal_rate"];
    };
    EXPECT_EQ(rate_from("0"), 0);
    EXPECT_EQ(rate_from("499999"), 1);
}

TEST_F(GameFlags, TheChampionForecastsFromTheScoreSoFar) {
    const auto forecast = [&](const std::string& flags) {
        return json::parse(output_of(
            "longbar move --board '#########.' --piece T --lines 200 --level 26 --max-lines 230 --search 0 --json " +
            flags))["forecast"];
    };
    const json near = forecast("--score 990000");
    EXPECT_GT(near["goal"], 0.98);
    EXPECT_LT(990'000, near["score_p10"]);
    EXPECT_LT(near["score_p10"], near["score_p50"]);
    EXPECT_LT(near["score_p50"], near["score_p90"]);
    EXPECT_EQ(forecast("--score 500000")["goal"], 0);
    EXPECT_GT(forecast("--score 500000 --goal 550000")["goal"], 0.9);
    EXPECT_TRUE(forecast("--player dt20").is_null());
}

TEST_F(GameFlags, TheDefaultJudgeSuitsTheRecordsRules) {
    output_of(
        "longbar arena --rules research --games 1 --max-lines 4 --record a.csv && longbar arena --games 1 --max-lines "
        "1 --player dt20 --record b.csv");
    const json review = json::parse(output_of("longbar review a.csv b.csv --json"));
    EXPECT_EQ(review["judge"], "dt20");
    EXPECT_EQ(review["summary"]["accuracy"], 1);
    EXPECT_THAT(review["failed"].dump(), HasSubstr("b.csv: its rules need another judge"));
}

TEST_F(GameFlags, APalGameIsJudgedAsPalAndABTypeGameNotAtAll) {
    output_of("longbar play --player dt20 --region pal --taps das --max-lines 12 --record own.games --json");
    GameRecord pal = read_records(scratch_.path("own.games")).value().at(0);
    pal.rules.reset();
    pal.pal = true;
    GameRecord b_type = pal;
    b_type.game = 2;
    b_type.b_type = true;
    ASSERT_TRUE(write_records(scratch_.path("both.games"), std::array{pal, b_type}));
    ASSERT_TRUE(write_records(scratch_.path("b.games"), std::array{b_type}));
    const json review = json::parse(output_of("longbar review both.games --search 0 --json"));
    ASSERT_EQ(review["games"].size(), 1);
    EXPECT_EQ(review["games"][0]["limits"]["region"], "pal");
    EXPECT_EQ(review["games"][0]["limits"]["taps"], "das");
    EXPECT_THAT(review["warnings"].dump(), HasSubstr("game 2 of player 1 is B-type; such a game is not graded"));
    const Outcome alone = run("longbar review b.games");
    EXPECT_EQ(alone.status, 1);
    EXPECT_THAT(alone.err, HasSubstr("is not graded: it is B-type"));
}

}  // namespace
}  // namespace longbar
