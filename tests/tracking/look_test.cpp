// A network that errs in one way throughout a recording, and the look that is learnt against it.

#include <gmock/gmock.h>

#include "tracking/cell_sets.hpp"
#include "tracking/recording.hpp"

namespace longbar {
namespace {

using Misreading = std::function<void(int cell, int kind, CellSight& sight)>;

CellLook plain_look(std::uint8_t luma) {
    CellLook look;
    look.fill(luma);
    return look;
}

// Each kind of block has a look of its own.
void expect_read_in_spite_of(const Misreading& misreading) {
    const PlayedGame game = played_game(18, 1, 40);
    Follower follower;
    for (std::size_t frame = 0; frame < game.scenes.size(); frame += 2) {
        FieldReading reading = reading_of(game.scenes[frame]);
        reading.moment = {static_cast<std::int64_t>(frame), static_cast<double>(frame) / 60};
        reading.lit = {};
        CellSights sights;
        for (int cell = 0; cell < kCells; ++cell) {
            const int kind = game.scenes[frame].blocks[cell];
            sights[cell] = {static_cast<std::uint8_t>(kind == 0 ? 0 : 255), 0, plain_look(60 * kind)};
            misreading(cell, kind, sights[cell]);
            if (sights[cell].block > 127) reading.lit.fill(cell / kColumns, cell % kColumns);
        }
        reading.sights = std::make_shared<CellSights>(sights);
        follower.see(reading);
    }
    const Followed read = follower.finish();
    ASSERT_EQ(read.games.size(), 1);
    EXPECT_EQ(placements_of(read.games[0].turns), placements_of(game.turns));
    EXPECT_THAT(read.unread, testing::IsEmpty());
}

TEST(Look, AKindOfBlockThatPassesForJunkIsLearntFromThePiecesThatBringIt) {
    expect_read_in_spite_of([](int, int kind, CellSight& sight) {
        if (kind == 1) sight = {0, 255, sight.look};
    });
}

TEST(Look, BlocksThatAreMissedInSomePlacesAreKnownByTheirLikes) {
    expect_read_in_spite_of([](int cell, int kind, CellSight& sight) {
        if (kind == 3 && cell / kColumns == 18) sight.block = 20;
    });
}

TEST(Look, ABlackBlockThatOnlyTheNetworkCanSeeIsNotTakenForTheGround) {
    expect_read_in_spite_of([](int, int kind, CellSight& sight) {
        if (kind == 2) sight.look = {2};
    });
}

TEST(Look, PartsOfAPictureBehindTheFieldAreNoBlocks) {
    expect_read_in_spite_of([](int cell, int kind, CellSight& sight) {
        if (kind == 0 && (cell == 80 || cell == 81 || cell == 99 || cell == 112 || cell == 128))
            sight = {250, 0, plain_look(25)};
    });
}

}  // namespace
}  // namespace longbar
