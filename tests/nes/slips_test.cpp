#include "nes/slips.hpp"

#include <gmock/gmock.h>

#include <map>

#include "core/drops.hpp"
#include "core/piece_source.hpp"
#include "nes/reach.hpp"
#include "support/boards.hpp"

namespace longbar {
namespace {

using testing::Key;
using testing::UnorderedElementsAre;

Situation slippery(const Board& board, Piece piece, double misdrops = 0.1) {
    return {.board = board,
            .piece = piece,
            .level = 18,
            .lines = 1,
            .rules = {.limits = {.tap_hz = 12, .misdrops = misdrops}}};
}

std::map<Placement, int> slips_of(const Situation& situation, Placement aim) {
    const MoveList legal = legal_moves(situation);
    const Risk risk = Slips(situation, legal).risk_of(aim);
    std::map<Placement, int> slips;
    for (const Risk::Slip slip : risk.span()) slips[legal[slip.move].placement] += slip.chance;
    return slips;
}

TEST(Slips, AreAColumnShortOrLongOrAWrongTurn) {
    const Orientation flat = spawn_orientation(Piece::T);
    const auto drop = [](Orientation orientation, int x) { return Key(dropped({}, orientation, x)); };
    EXPECT_THAT(
        slips_of(slippery({}, Piece::T), dropped({}, flat, 2)),
        UnorderedElementsAre(drop(flat, 1), drop(flat, 3), drop(turned(flat, 1), 2), drop(turned(flat, -1), 2)));
    const Orientation level = spawn_orientation(Piece::I);
    const Orientation upright = turned(level, 1);
    EXPECT_THAT(slips_of(slippery({}, Piece::I), dropped({}, upright, 9)),
                UnorderedElementsAre(drop(upright, 8), drop(level, 8)));
}

TEST(Slips, ATuckComesTooLateOrTooEarlyAndIsRiskierThanADrop) {
    const Board overhang = drawn_board(
        "#........."
        "..........");
    const Orientation level = spawn_orientation(Piece::I);
    const Situation situation = slippery(overhang, Piece::I);
    const auto slips = slips_of(situation, {level, 2, 19});
    ASSERT_THAT(slips, UnorderedElementsAre(Key(Placement{level, 3, 19}), Key(Placement{level, 2, 17})));
    const MoveList legal = legal_moves(situation);
    const Slips all(situation, legal);
    EXPECT_GT(all.risk_of({level, 2, 19}).chance(), 1.5 * all.risk_of({level, 4, 19}).chance());
}

TEST(Slips, AreLikelierWhereFewFramesAreToSpare) {
    const auto chance_on = [](int rows) {
        Board board;
        for (int column = 0; column < kColumns - 1; ++column) board.columns[column] = (Column{1} << rows) - 1;
        const Placement aim = dropped(board, spawn_orientation(Piece::T), 2);
        return slips_of(slippery(board, Piece::T), aim).at(aim.moved(1, 0));
    };
    EXPECT_GT(chance_on(8), chance_on(0));
    EXPECT_GT(chance_on(15), 1.5 * chance_on(0));
}

TEST(Slips, EndInOtherLegalMovesAsOftenAsTheirChancesSay) {
    Random random(1);
    double foretold = 0;
    int slipped = 0;
    for (int count = 0; count < 3000; ++count) {
        Situation situation = slippery(random_board(random, random.between(0, kRows)), draw_uniformly(random),
                                       count % 3 == 0 ? 1 : random.uniform());
        situation.level = random.below(40);
        const MoveList legal = legal_moves(situation);
        if (legal.empty()) continue;
        const Slips slips(situation, legal);
        const Move aim = legal[random.below(static_cast<int>(legal.size()))];
        const int chance = slips.risk_of(aim.placement).chance();
        ASSERT_LE(chance, Risk::kCertain);
        foretold += static_cast<double>(chance) / Risk::kCertain;
        const Move outcome = slips.outcome_of(aim, luck_of(7, count));
        ASSERT_EQ(std::ranges::count(legal, outcome), 1);
        slipped += outcome != aim ? 1 : 0;
    }
    EXPECT_GT(slipped, 1000);
    EXPECT_NEAR(slipped, foretold, 80);
}

}  // namespace
}  // namespace longbar
