#include <nlohmann/json.hpp>

#include "shell.hpp"

namespace longbar {
namespace {

using Players = Shell;

TEST_F(Players, SearchWithoutANumberGoesFurtherThanTheDefault) {
    const std::string move = "longbar move --board $(printf %0190d 0)1110011101 --piece T --no-preview --json ";
    EXPECT_EQ(output_of(move + "--search --player champion"), output_of(move + "--search 10000 --player champion"));
    EXPECT_EQ(output_of(move + "--player dt20 --search"), output_of(move + "--player dt20 --search 700"));
    EXPECT_NE(output_of(move + "--player dt20 --search"), output_of(move + "--player dt20"));
}

TEST_F(Players, MatchInfersTheChargeThatATableLacks) {
    const std::string game = " --player dt10 --taps das --level 19 ";
    output_of("longbar arena --games 1 --max-lines 30 --record a.csv" + game);
    const auto report = nlohmann::json::parse(output_of("longbar match a.csv --json" + game));
    EXPECT_GT(report["moves"], 30);
    EXPECT_EQ(report["unreachable"], 0);
}

}  // namespace
}  // namespace longbar
