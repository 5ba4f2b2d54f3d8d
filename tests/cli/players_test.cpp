#include <nlohmann/json.hpp>

#include "host/shipped_players.hpp"
#include "net/tensor_file.hpp"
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

TEST(Champion, IsTheDefaultPlayer) {
    for (const char* rules : {"nes", "free"}) {
        const Outcome outcome =
            run_longbar({"move", "--rules", rules, "--board", std::string(kCells, '0'), "--piece", "T", "--json"});
        EXPECT_EQ(nlohmann::json::parse(outcome.out)["player"], "champion");
    }
}

TEST(Champion, DamagedModelsAreRefusedWithTheCause) {
    const Scratch scratch;
    const auto play = [&](const std::string& bytes) {
        return run_longbar({"play", "--player", scratch.write("model.safetensors", bytes)});
    };
    const std::string whole = read_player_file("champion").value();
    EXPECT_TRUE(refused(play(whole.substr(0, whole.size() / 2)), "cut off"));
    EXPECT_TRUE(refused(play(whole.substr(0, 100)), "cut off"));
    std::string flipped = whole;
    flipped.back() ^= 1;
    EXPECT_TRUE(refused(play(flipped), "checksum does not match"));
    EXPECT_TRUE(refused(play("\x89PNG"), "not a weights or model file"));
    EXPECT_TRUE(refused(play(format_tensor_file(TensorFile::of_kind("value checkpoint", 1))), "value checkpoint"));
    EXPECT_TRUE(refused(play(format_tensor_file(TensorFile::of_kind("value", 4))), "version is '4'"));
    TensorFile newer = TensorFile::of_kind("value", 2);
    newer.metadata["encoding"] = "4";
    EXPECT_TRUE(refused(play(format_tensor_file(newer)), "input encoding is '4'"));
    EXPECT_TRUE(refused(play(format_tensor_file(TensorFile::of_kind("value", 1))), "'input.weight' is missing"));
}

}  // namespace
}  // namespace longbar
