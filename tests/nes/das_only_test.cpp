#include <gtest/gtest.h>

#include <map>

#include "core/piece_source.hpp"
#include "nes/pilot.hpp"
#include "support/boards.hpp"
#include "support/consoles.hpp"

namespace longbar {
namespace {

using namespace button;

// TetrisGYM's rule as docs/nes.md words it, sharing nothing with the search.
class Referee {
public:
    explicit Referee(Region region)
        : due_(region == Region::Pal ? std::array{0, 3, 7, 12, 16, 20, 24, 28, 32}
                                     : std::array{0, 4, 11, 18, 24, 30, 36, 42, 48}) {}

    bool allows(int frame, Buttons pressed) {
        const Buttons side = pressed & kSideways;
        if (side == 0) return true;
        if (std::exchange(side_, side) != side || frame - last_ >= 16) {
            taps_ = 0;
            first_ = frame;
        }
        last_ = frame;
        const std::size_t tap = taps_++;
        return tap < due_.size() && frame - first_ >= due_[tap];
    }

private:
    std::array<int, 9> due_;
    Buttons side_ = 0;
    std::size_t taps_ = 0;
    int first_ = 0;
    int last_ = 0;
};

Situation random_turn(Random& random) {
    constexpr std::array kLevels{12, 15, 18, 18, 19, 19, 29};
    const Region region = random.chance(0.3) ? Region::Pal : Region::Ntsc;
    return {.board = random_board(random, random.between(3, 16)),
            .piece = draw_uniformly(random),
            .level = kLevels[random.below(kLevels.size())],
            .lines = 1,
            .das_charge = static_cast<std::uint8_t>(random.between(0, timing_of(region).full_charge)),
            .rules = {.limits = {.das = true, .das_only = true}, .preview = random.chance(0.8), .region = region}};
}

TEST(DasOnly, ThePilotLandsEveryMoveAndNoTapIsRefused) {
    Random random(1);
    for (int count = 0; count < 25; ++count) {
        const Situation situation = random_turn(random);
        for (const Move move : legal_moves(situation)) {
            SCOPED_TRACE(testing::Message() << move.placement << describe(situation.rules) << situation.board);
            Console console = console_at(situation);
            Pilot pilot(situation);
            Referee referee(situation.rules.region);
            console.held = pilot.prehold(spawned(situation), move);
            for (int frame = 0; console.state == PlayState::Control; ++frame) {
                const auto buttons = pilot.steer(console, move);
                ASSERT_TRUE(buttons) << "frame " << frame;
                ASSERT_TRUE(referee.allows(frame, *buttons & ~console.held)) << "frame " << frame;
                console.step(*buttons);
            }
            ASSERT_EQ(console.falling, move.placement);
            ASSERT_GE(console.das, move.das_charge);
        }
    }
}

TEST(DasOnly, ReachesAllThatHoldingWithQuickTapsDoesAndMore) {
    Random random(2);
    int with_more = 0;
    for (int count = 0; count < 300; ++count) {
        Situation situation = random_turn(random);
        std::map<Placement, int> reached;
        for (const Move move : legal_moves(situation)) reached[move.placement] = move.das_charge;
        situation.rules.limits = {.das = true, .quick_tap = true};
        const MoveList held = legal_moves(situation);
        for (const Move move : held) {
            ASSERT_TRUE(reached.contains(move.placement)) << move.placement << situation.board;
            ASSERT_GE(reached[move.placement], move.das_charge) << move.placement << situation.board;
        }
        with_more += reached.size() > held.size() ? 1 : 0;
    }
    EXPECT_GT(with_more, 100);
}

// Five shifts by frame 18: held ones on frames 0, 6 and 12, and taps on 14 and 18. Without a charge the fifth tap is
// due on frame 24. At level 19 a piece falls a row every two frames.
TEST(DasOnly, GetsAnIOverAsHighAStackAsTheRuleAllows) {
    const auto highest_cleared = [](int charge) {
        Situation situation{.piece = Piece::I,
                            .level = 19,
                            .lines = 1,
                            .das_charge = static_cast<std::uint8_t>(charge),
                            .rules = {.limits = {.das = true, .das_only = true}}};
        for (int height = 1;; ++height) {
            situation.board.columns[1] = (Column{1} << height) - 1;
            if (!Reach(situation).leads_to(spawned(situation), Move{{turned(spawn_orientation(Piece::I), 1), 0, 18}}))
                return height - 1;
        }
    };
    EXPECT_EQ(highest_cleared(0), 18 - 24 / 2);
    EXPECT_EQ(highest_cleared(kFullCharge), 18 - 18 / 2);
}

}  // namespace
}  // namespace longbar
