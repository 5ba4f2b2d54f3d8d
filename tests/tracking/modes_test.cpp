// TetrisGYM's drills and two-player hacks, in which the field changes by more than placements and clears.

#include <gmock/gmock.h>

#include "records/game_mode.hpp"
#include "records/games_read.hpp"
#include "tracking/cell_sets.hpp"
#include "tracking/recording.hpp"

namespace longbar {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Drill {
    Board stack;
    int turns_between_rises = 0;
    bool hard_drop = false;  // with a ghost, and no wait after the lock
};

// The straight drop that lies lowest and covers the fewest cells.
Placement greedy_drop(const Board& stack, Piece piece) {
    std::pair<int, Placement> best{INT_MAX, {}};
    for (int turns = 0; turns < orientation_count(piece); ++turns) {
        for (int x = -5; x < 5; ++x) {
            Placement place = spawn_placement(piece).turned(turns).moved(x, 2);
            if (!stack.fits(place)) continue;
            while (!stack.rests(place)) place = place.moved(0, 1);
            int cost = -place.y;
            for (const Column column : either(stack, cells_of(place)).columns)
                cost += 3 * std::popcount(holes_of(column));
            best = std::min(best, {cost, place});
        }
    }
    return best.second;
}

void expect_read_as(GameMode mode, const Drill& drill) {
    Random random(4);
    Recording recording;
    std::vector<Turn> turns;
    Board stack = drill.stack;
    int lines = 0;
    const auto show = [&](const Board& lit, int frames) {
        recording.hold({.lit = lit, .counters = {.lines = {lines}}}, (frames + 0.5) / 60);
    };
    for (int count = 1; count <= 20; ++count) {
        const Placement place = greedy_drop(stack, kPieces[random.below(kPieceCount)]);
        turns.push_back({.board = stack, .placement = place, .lines = lines});
        for (int y = 0; y <= (drill.hard_drop ? 5 : place.y); ++y) {
            const Board falling = either(stack, cells_of(place.moved(0, y - place.y)));
            show(drill.hard_drop ? either(falling, cells_of(place)) : falling, 3);
        }
        Board wiped = either(stack, cells_of(place));
        const Column full = wiped.full_rows() & ~stack.full_rows();
        for (int step = 0; step < kColumns / 2 && full != 0 && !drill.hard_drop; ++step) {
            for (const int x : {4 - step, 5 + step}) wiped.columns[x] &= ~full;
            show(wiped, 4);
        }
        lines += lock_above_floor(stack, place);
        stack = either(stack, walls_of(drill.stack));
        show(stack, drill.hard_drop ? 0 : 8);
        if (drill.turns_between_rises > 0 && count % drill.turns_between_rises == 0) {
            Board rows = whole_rows(kVisibleRows);
            rows.columns[random.below(kColumns)] = 0;
            stack = *risen(stack, 1 + count % 2, rows);
        }
        show(stack, drill.hard_drop ? 0 : 4);
    }
    for (int y = 0; y < 4; ++y) show(either(stack, cells_of(spawn_placement(Piece::O).moved(y, y))), 3);
    ASSERT_GT(lines, 0);

    const Followed read = followed(recording.filmed(30));
    ASSERT_EQ(read.games.size(), 1);
    const GameRecord& game = read.games[0];
    EXPECT_EQ(placements_of(game.turns), placements_of(turns));
    EXPECT_EQ(summary_of(game).lines, lines);
    EXPECT_THAT(read.unread, IsEmpty());
    EXPECT_EQ(mode_of(game.turns), mode);
    const std::vector<std::string> warnings = as_read_from("a.mp4", {.records = {game}}).warnings;
    if (mode == GameMode::Standard) {
        EXPECT_THAT(warnings, IsEmpty());
    } else {
        EXPECT_THAT(warnings, ElementsAre(HasSubstr(fmt::format("in a {} mode", name_of(mode)))));
    }
}

TEST(Modes, AFloorNeverClears) { expect_read_as(GameMode::Floor, {whole_rows(0b11111)}); }

TEST(Modes, CrunchRefillsItsWalls) {
    expect_read_as(GameMode::Crunch, {{{kVisibleRows, kVisibleRows, 0, 0, 0, 0, 0, 0, 0, kVisibleRows}}});
}

TEST(Modes, GarbageRises) { expect_read_as(GameMode::Garbage, {.turns_between_rises = 7}); }
TEST(Modes, AGhostIsNoBlockAndAHardDropNoGap) { expect_read_as(GameMode::Standard, {.hard_drop = true}); }
TEST(Modes, AnOrdinaryGameHasNone) { expect_read_as(GameMode::Standard, {}); }

}  // namespace
}  // namespace longbar
