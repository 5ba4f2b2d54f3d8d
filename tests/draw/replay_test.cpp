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

}  // namespace
}  // namespace longbar
