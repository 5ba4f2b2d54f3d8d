#include <nlohmann/json.hpp>

#include "shell.hpp"

namespace longbar {
namespace {

using Puzzles = Shell;
using nlohmann::json;

TEST_F(Puzzles, HaveTheAnswersThatMoveGivesOnAnyNumberOfThreads) {
    const std::string printed = output_of("longbar puzzles --count 3 --seed 5 --taps das --json --threads 1");
    EXPECT_EQ(printed, output_of("longbar puzzles --count 3 --seed 5 --taps das --json --threads 3"));
    const json puzzles = json::parse(printed)["puzzles"];
    ASSERT_EQ(puzzles.size(), 3);
    for (const json& puzzle : puzzles) {
        json flags = puzzle["flags"];
        EXPECT_EQ(flags["taps"], "das");
        for (const char* key : {"board", "piece", "next"}) flags[key] = puzzle[key];
        std::string line = "longbar move --json";
        for (const auto& [name, value] : flags.items()) line += fmt::format(" --{} {}", name, value.get<std::string>());
        EXPECT_EQ(json::parse(output_of(line))["moves"][0]["cells"], puzzle["answer"]);
    }
}

TEST_F(Puzzles, OfADayAreTheSameEachTimeAndTakeNoSeed) {
    const std::string sheet = output_of("longbar puzzles --day 2027-03-01");
    EXPECT_THAT(sheet, testing::HasSubstr("is an estimate"));
    EXPECT_EQ(sheet, output_of("longbar puzzles --day 2027-03-01"));
    EXPECT_TRUE(refused(run("longbar puzzles --day 2027-03-01 --seed 9"), "takes no --count or --seed", 2));
    EXPECT_NE(sheet, output_of("longbar puzzles --day 2027-03-02"));
}

TEST_F(Puzzles, ThatCannotBeSetAreRefused) {
    EXPECT_TRUE(refused(run("longbar puzzles --day 2027-02-30"), "expected a date"));
    EXPECT_TRUE(refused(run("longbar puzzles --theme holes"), "tetris_setup"));
    EXPECT_TRUE(refused(run("longbar puzzles --player dt20"), "dt20 cannot set puzzles"));
    EXPECT_TRUE(refused(run("longbar puzzles --level 29 --taps 1 --count 1000"), "try a lower --level"));
}

}  // namespace
}  // namespace longbar
