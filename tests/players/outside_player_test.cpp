#include "players/outside_player.hpp"

#include <gmock/gmock.h>

#include "arena/arena.hpp"
#include "host/shipped_players.hpp"
#include "nes/reach.hpp"

namespace longbar {
namespace {

const Rules kShort{.set = RuleSet::Research, .start_level = 0, .preview = false, .max_lines = kNoLineCap, .height = 8};

// dt20 in real numbers, with the errors in the last bits that another order of summing gives.
class InRealNumbers : public OutsidePlayer {
public:
    explicit InRealNumbers(std::function<double(double)> change) : change_(std::move(change)) {}

protected:
    void ask(const Situation& situation, std::span<const Move> moves, std::span<double> numbers) const override {
        std::vector<Rating> ratings(moves.size());
        dt20_->rate(situation, moves, ratings);
        for (std::size_t move = 0; move < moves.size(); ++move) {
            numbers[move] = change_(dt20_->shown(ratings[move]) * (1 - 2e-16 * static_cast<double>(move)));
        }
    }

private:
    std::unique_ptr<Player> dt20_ = load_player("dt20").value();
    std::function<double(double)> change_;
};

std::vector<Turn> turns_of(const Player& player, const Rules& rules) {
    GameRecord record;
    play_game(player, {.rules = rules}, 0, &record, Executor());
    return record.turns;
}

TEST(OutsidePlayer, PlaysTheNativeGameAtAnyScale) {
    const std::vector<Turn> native = turns_of(*load_player("dt20").value(), kShort);
    ASSERT_GT(native.size(), 100);
    for (const double scale : {1.0, 1e-8, 3e-200, 7e200}) {
        EXPECT_TRUE(turns_of(InRealNumbers([=](double x) { return x * scale; }), kShort) == native) << scale;
    }
    EXPECT_TRUE(turns_of(InRealNumbers([](double x) { return x + 1e3; }), kShort) == native);
}

TEST(OutsidePlayer, OpensAlikeAtAnyScaleWhileTheNextPieceIsUnseen) {
    const Rules rules{.start_level = 19, .limits = {.das = true, .reaction_frames = 18}, .max_lines = 8};
    const std::vector<Turn> plain = turns_of(InRealNumbers([](double x) { return x; }), rules);
    ASSERT_GT(plain.size(), 19);
    for (const double scale : {1e-8, 1e12}) {
        EXPECT_TRUE(turns_of(InRealNumbers([=](double x) { return x * scale; }), rules) == plain) << scale;
    }
}

TEST(OutsidePlayer, AHugeRatingForBadMovesDrownsNoOther) {
    const std::unique_ptr<Player> dt20 = load_player("dt20").value();
    const Situation situation{.piece = Piece::T, .rules = default_rules(RuleSet::Research)};
    const MoveList moves = legal_moves(situation);
    std::vector<Rating> ratings(moves.size());
    dt20->rate(situation, moves, ratings);
    std::ranges::sort(ratings);
    const double middle = dt20->shown(ratings[ratings.size() / 2]);
    const InRealNumbers player([&](double x) { return x < middle ? -1e30 : x; });
    EXPECT_EQ(player.choose(situation, moves), dt20->choose(situation, moves));
    player.rate(situation, moves, ratings);
    EXPECT_NEAR(player.shown(std::ranges::min(ratings)), -1e30, 1e19);
}

}  // namespace
}  // namespace longbar
