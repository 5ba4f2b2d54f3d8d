#include "draw/replay.hpp"

#include <gtest/gtest.h>

#include "core/notation.hpp"

namespace longbar {
namespace {

TEST(Replay, ScoresByTheRulesOfTheGame) {
    Scene last;
    Replay replay([&](const Scene& scene) { last = scene; });
    const Board board = parse_board(std::string(190, '0') + "0000111111").value();
    replay.play({board, parse_cells("19:0 19:1 19:2 19:3").value(), {}, 0, 9, 9}, RuleSet::Research);
    replay.finish();
    EXPECT_EQ(std::tuple(last.level, last.lines, last.score), std::tuple(0, 10, 10));
}

TEST(Replay, ARaisedFloorIsNeitherWipedNorCounted) {
    Scene last;
    Replay replay([&](const Scene& scene) {
        last = scene;
        ASSERT_EQ(std::count(scene.blocks.end() - 2 * kColumns, scene.blocks.end(), 0), 0);
    });
    const Board board = parse_board(std::string(170, '0') + "0000111111" + std::string(20, '1')).value();
    replay.play({board, parse_cells("17:0 17:1 17:2 17:3").value(), {}, 0, 0, 0}, RuleSet::Nes);
    replay.finish();
    EXPECT_EQ(std::ranges::count(last.blocks, 0), 180) << "the floor alone is left";
    EXPECT_EQ(std::tuple(last.lines, last.score), std::tuple(1, 40));
}

}  // namespace
}  // namespace longbar
