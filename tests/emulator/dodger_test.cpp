#include <gtest/gtest.h>

#include "emulator/driver.hpp"
#include "emulator/fake_nes.hpp"
#include "emulator/scorings.hpp"
#include "host/shipped_players.hpp"

namespace longbar {
namespace {

using namespace button;

Console with_gap_for_a_flat_i(const Scoring& scoring) {
    Console console = console_of(scoring);
    console.field[field_index({kRows - 1, 0})] = 1;
    std::fill_n(console.field.begin() + field_index({kRows - 1, 3}), 4, 0);
    return console;
}

// A Driver at a FakeNes, which does the worst that is forecast.
class Dodging : public testing::Test {
protected:
    const EmulatedGame& play(const Console& from, std::int64_t lines, bool dodge_crash = true) {
        nes.state = {.mode = RomScreen::Game, .b_type = false, .console = from};
        rules.max_lines = from.lines + lines;
        driver.emplace(*player, rules, 1, dodge_crash);
        pressed = 0;
        while (true) {
            const Buttons buttons = driver->drive(nes.ram()).buttons;
            if (driver->game_ended()) return driver->game();
            pressed |= buttons;
            nes.run_frame(buttons);
            if (nes.state.console.state == PlayState::Control && nes.state.trimmings.preview_hidden) ++blind_frames;
        }
    }

    Rules rules{.start_level = 19};
    std::unique_ptr<Player> player = load_player("genetic").value();
    FakeNes nes;
    std::optional<Driver> driver;
    Buttons pressed = 0;
    int blind_frames = 0;
};

TEST_F(Dodging, WithoutItTheGameEndsAndTheReportSaysWhy) {
    const EmulatedGame crashed = play(console_of({154, 1, 1549}), 1, false);
    EXPECT_EQ(crashed.result.ending, Ending::Crash);
    EXPECT_EQ(crashed.crash_cause, Overrun::Crash);
    EXPECT_EQ(pressed & (kSelect | kDown), 0);
    EXPECT_EQ(play(console_of({169, 1}), 1, false).crash_cause, Overrun::Confetti);
}

TEST_F(Dodging, ThePreviewIsHiddenOnlyBetweenPieces) {
    const EmulatedGame game = play(with_gap_for_a_flat_i({154, 1, 1549}), 1);
    EXPECT_EQ(game.result.ending, Ending::LineCap);
    EXPECT_EQ(game.result.pieces, 1);
    EXPECT_EQ(game.dodges, 1);
    EXPECT_EQ(pressed & (kSelect | kDown), kSelect);
    EXPECT_EQ(blind_frames, 0);
}

TEST_F(Dodging, APreviewThatWasHiddenIsShownBeforeTheBotPicks) {
    nes.state = {.mode = RomScreen::Game, .b_type = false, .console = console_of({19, 0}), .trimmings = {true}};
    driver.emplace(*player, rules, 1, true);
    EXPECT_EQ(driver->drive(nes.ram()).buttons, kSelect);
    EXPECT_FALSE(driver->target());
}

// This single crashes with the preview and without.
const Scoring kNeedsAPushDown{157, 1, 1549};

TEST_F(Dodging, APushDownSavesTheMove) {
    const EmulatedGame game = play(with_gap_for_a_flat_i(kNeedsAPushDown), 1);
    EXPECT_EQ(game.result.ending, Ending::LineCap);
    EXPECT_EQ(game.result.pieces, 1);
    EXPECT_NE(pressed & kDown, 0);
}

TEST_F(Dodging, AnotherMoveIsMadeWhereDownMayNotBePressed) {
    for (const int reaction_frames : {0, 6}) {
        rules.limits = {.reaction_frames = reaction_frames, .plain_moves = true};
        Console console = with_gap_for_a_flat_i(kNeedsAPushDown);
        const EmulatedGame game = play(console, 1);
        EXPECT_EQ(game.result.ending, Ending::LineCap);
        EXPECT_GT(game.result.pieces, 1);
        EXPECT_EQ(pressed & kDown, 0);
    }
}

TEST_F(Dodging, LivesThroughTheLevelsThatCrashAndBackToLevel0) {
    const EmulatedGame first = play(console_of({154, 0, 1480}), 320);
    EXPECT_EQ(first.result.ending, Ending::LineCap);
    EXPECT_GT(first.dodges, 20);
    EXPECT_EQ(first.rebirths, 0);

    const EmulatedGame last = play(console_of({235, 0, 3080}), 222);
    EXPECT_EQ(last.result.ending, Ending::LineCap);
    EXPECT_EQ(last.result.level, 0);
    EXPECT_EQ(last.rebirths, 1);
    EXPECT_EQ(first.misplaced + last.misplaced + blind_frames, 0);
}

TEST_F(Dodging, ChangesNothingBelowTheCrash) {
    const GameResult plain = play(console_of({140, 0, 1340}), 20, false).result;
    EXPECT_EQ(play(console_of({140, 0, 1340}), 20).result, plain);
    EXPECT_EQ(pressed & (kSelect | kDown), 0);
}

TEST_F(Dodging, CountersThatAreHalfCopiedAreNotBelieved) {
    Console console = landed(console_of({165, 4, 1596}), kInTheWell, 0);
    console.state = PlayState::Control;
    driver.emplace(*player, Rules{.max_lines = kNoLineCap}, 1);
    for (; console.state != PlayState::GoalCheck; console.step(0)) driver->drive(ram_of(console));
    Ram torn = ram_of(console);
    torn[address::kFrameStage] = 4;
    torn[address::kPlayer + address::kState] = static_cast<std::uint8_t>(PlayState::Score);
    torn[address::kPlayer + address::kLines] = 0x96;
    driver->drive(torn);
    EXPECT_EQ(driver->game().result.lines, 1596);
    ++console.frame_counter;
    driver->drive(ram_of(console));
    EXPECT_EQ(driver->game().result.tetrises, 1);
    EXPECT_EQ(driver->game().result.score, console.score);
}

}  // namespace
}  // namespace longbar
