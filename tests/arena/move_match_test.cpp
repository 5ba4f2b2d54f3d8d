#include "arena/move_match.hpp"

#include <gtest/gtest.h>

#include "core/notation.hpp"
#include "nes/reach.hpp"
#include "support/boards.hpp"

namespace longbar {
namespace {

struct Indifferent : Player {
    void rate(const Situation&, std::span<const Move>, std::span<Rating> ratings) const override {
        std::ranges::fill(ratings, 0);
    }
};

TEST(Match, TiesGoToTheEarlierMoveAndAForbiddenMoveIsAMiss) {
    const Rules rules = default_rules(RuleSet::Free);
    MoveMatch match;
    for (const Move move : legal_moves({.piece = Piece::O, .rules = rules})) {
        match.add(rank_of(Indifferent(), {.placement = move.placement}, rules));
    }
    const Turn tuck{.board = drawn_board("#..................."),
                    .placement = parse_cells("19:0 19:1 19:2 19:3").value()};
    EXPECT_TRUE(rank_of(Indifferent(), tuck, default_rules(RuleSet::Nes)));
    match.add(rank_of(Indifferent(), tuck, rules));
    EXPECT_EQ(match.unreachable, 1);
    EXPECT_DOUBLE_EQ(match.top1().mean, 0.1);
    EXPECT_DOUBLE_EQ(match.top3().mean, 0.3);
    EXPECT_NEAR(match.top1().ci95, 0.226, 0.002);
}

}  // namespace
}  // namespace longbar
