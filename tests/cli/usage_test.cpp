#include "support/program.hpp"

namespace longbar {
namespace {

TEST(Usage, MistakesEndWithStatusTwo) {
    EXPECT_TRUE(refused(run_longbar({"dance"}), "unknown command 'dance'", 2));
    EXPECT_TRUE(refused(run_longbar({"play", "--colour"}), "--colour", 2));
    EXPECT_TRUE(refused(run_longbar({"play", "--level", "high"}), "--level is 'high'; expected a whole number", 2));
    EXPECT_TRUE(refused(run_longbar({"play", "--seed", "-1"}), "--seed is '-1'", 2));
    EXPECT_TRUE(refused(run_longbar({"play", "--speed", "0,5"}), "--speed is '0,5'; expected a number such as 0.5", 2));
    EXPECT_TRUE(refused(run_longbar({"move", "--piece", "T"}), "expected --board and --piece, or --image", 2));
    EXPECT_TRUE(refused(run_longbar({"lifespan", "--deaths", "5", "--repeats", "5"}), "is for splitting", 2));
}

TEST(Usage, BadValuesEndWithStatusOne) {
    EXPECT_TRUE(refused(run_longbar({"play", "--level", "300"}), "--level is 300; expected 0 to 255"));
    EXPECT_TRUE(
        refused(run_longbar({"play", "--taps", "31"}), "expected a whole number from 1 to 30, das or das-only"));
    EXPECT_TRUE(refused(run_longbar({"play", "--player", "nobody"}), "unknown player 'nobody'"));
    EXPECT_TRUE(refused(run_longbar({"play", "--height", "10"}), "needs research rules"));
    EXPECT_TRUE(refused(run_longbar({"arena", "--games", "0"}), "--games is 0"));
    EXPECT_TRUE(
        refused(run_longbar({"match", "a.csv", "--min-level", "19", "--max-level", "18"}), "expected 19 to 255"));
    EXPECT_TRUE(refused(run_longbar({"train", "value", "--out", ""}), "--out is empty"));
    EXPECT_TRUE(refused(run_longbar({"move", "--piece", "T", "--board", std::string(199, '0')}), "199 cells"));
    EXPECT_TRUE(refused(run_longbar({"play", "--trace", "/no/such/folder/game.txt"}), "cannot write it"));
}

}  // namespace
}  // namespace longbar
