// One set of mishaps for every way of playing the original: the built-in Driver, and both scripts in both hosts.

#include <gmock/gmock.h>

#include "core/notation.hpp"
#include "emulator/lua_host.hpp"
#include "emulator/lua_script.hpp"
#include "host/shipped_players.hpp"
#include "players/opening.hpp"
#include "support/boards.hpp"

namespace longbar {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

enum class Way : std::uint8_t { Driver, Script, Bridge };

struct Setting {
    std::string name;
    Way way;
    HostKind host;
};

std::ostream& operator<<(std::ostream& out, const Setting& setting) { return out << setting.name; }

void set_board(Console& console, const Board& board) {
    for (int row = -kHiddenRows; row < kRows; ++row) {
        for (int column = 0; column < kColumns; ++column) {
            console.field[field_index({row, column})] = board.filled(row, column) ? 1 : 0;
        }
    }
}

class Playing : public testing::TestWithParam<Setting> {
protected:
    // The scripts are told nothing of the cartridge's region.
    void plug_in(Region region = Region::Ntsc) {
        const std::string image = fake_image(region == Region::Pal ? kPalGravity : kNtscGravity);
        if (GetParam().way == Way::Driver) {
            driver.emplace(*player, in_region(rules, region), 1);
        } else if (GetParam().way == Way::Script) {
            host.emplace(GetParam().host, standalone_script(*player, "bot", rules, 1).value(), std::nullopt, image);
        } else {
            bridge.emplace(*player, rules);
            host.emplace(GetParam().host, bridge_script(bridge->port()), bridge->port(), image);
        }
    }

    void start_in_game() {
        nes.state = {.mode = RomScreen::Game, .b_type = false, .console = Console::start(rules, 5)};
        console.soft = 0;
        console.lines = 3;
        plug_in();
    }

    void run_frame() {
        const Order order = driver ? driver->drive(nes.ram()) : host->drive(nes.ram());
        if (driver && driver->game_ended()) endings += name_of(driver->game().result.ending);
        if (order.reset) nes.reset();
        nes.run_frame(order.buttons);
    }

    void run_until(const std::function<bool()>& done, int most_frames = 1000) {
        for (int frame = 0; !done(); ++frame) {
            if (frame == most_frames) throw std::runtime_error("waited in vain; " + news());
            run_frame();
        }
    }

    void run_to(PlayState state) {
        run_until([&] { return nes.state.mode == RomScreen::Game && console.state == state; });
    }

    void run_to_row(int row) {
        run_to(PlayState::Control);
        run_until([&] { return console.falling.y >= row; });
    }

    // From a spawn, each piece must go where the player wants it.
    void expect_own_moves(int pieces) {
        for (; pieces > 0; --pieces) {
            run_to(PlayState::Control);
            const Placement wanted = decide(*player, console.situation(rules)).value().placement;
            run_to(PlayState::Lock);
            EXPECT_EQ(console.falling, wanted);
        }
    }

    void expect_recovery() {
        run_to(PlayState::Lock);
        expect_own_moves(1);
    }

    std::string news() { return endings + (host ? host->printed : "") + (bridge ? bridge->news() : ""); }

    // Without the preview the script is fifty times as fast.
    Rules rules{.start_level = 19, .preview = false};
    std::unique_ptr<Player> player = load_player("dellacherie").value();
    FakeNes nes;
    Console& console = nes.state.console;
    std::optional<Driver> driver;
    std::optional<RunningBridge> bridge;
    std::optional<LuaHost> host;
    std::string endings;
};

TEST_P(Playing, GoesFromPowerOnToTheChosenLevelAndShowsItsTarget) {
    rules.start_level = 13;
    plug_in();
    expect_own_moves(3);
    EXPECT_EQ(console.level, 13);
    if (!host) return;
    EXPECT_EQ(host->cells, format_cells(console.falling));
    EXPECT_THAT(host->text, HasSubstr("lines 0;level 13;pieces 2"));
}

TEST_P(Playing, KeepsToPalsTimingOnAPalCartridge) {
    rules.limits.tap_hz = 10;
    plug_in(Region::Pal);
    rules = in_region(rules, Region::Pal);
    nes.state = {.mode = RomScreen::Game, .b_type = false, .console = Console::start(rules, 5)};
    expect_own_moves(25);
}

TEST_P(Playing, SurvivesPausesLagStatesAndAChangedBoard) {
    start_in_game();
    expect_own_moves(1);

    run_to_row(1);
    console.paused = true;
    run_until([&] { return !console.paused; });
    expect_recovery();

    run_to(PlayState::Control);
    const Placement wanted = decide(*player, console.situation(rules)).value().placement;
    const FakeNes::State saved = nes.state;
    nes.state.fault = FakeNes::Fault::Lag;
    run_to(PlayState::Lock);
    EXPECT_EQ(console.falling, wanted);

    run_to_row(8);
    nes.state = saved;
    expect_own_moves(1);

    run_to_row(2);
    console.falling = spawn_placement(Piece::I).moved(0, 2);
    set_board(console, drawn_board("#######.##"
                                   "#######.##"
                                   "#######.##"
                                   "#######.##"));
    const std::int64_t lines = console.lines;
    run_to(PlayState::Spawn);
    EXPECT_EQ(console.lines, lines + 4);
    EXPECT_EQ(nes.resets, 0);
}

TEST_P(Playing, StartsAgainAfterAResetAndAGameOver) {
    start_in_game();
    run_to_row(4);
    nes.reset();
    expect_own_moves(1);
    EXPECT_THAT(news(), HasSubstr("stopped"));

    run_to(PlayState::Control);
    std::fill_n(console.field.begin(), kCells, 1);
    run_until([&] { return nes.games == 2; });
    EXPECT_THAT(news(), ContainsRegex("top-?out"));
    EXPECT_EQ(console.level, 19);
    EXPECT_EQ(nes.resets, 1);
}

TEST_P(Playing, NoticesBothKindsOfCrash) {
    start_in_game();
    for (const auto fault : {FakeNes::Fault::Halted, FakeNes::Fault::Spinning}) {
        run_to_row(1);
        nes.state.fault = fault;
        run_until([&] { return nes.state.fault == FakeNes::Fault::None; }, Watchdog::kPlayFrames + 5);
    }
    EXPECT_THAT(news(), ContainsRegex("crash.*crash"));
}

TEST_P(Playing, ResetsAtTheLineCapAndCountsPastTheMaxout) {
    rules.max_lines = 5;
    start_in_game();
    console.score = 999'000;
    console.falling = spawn_placement(Piece::I);
    set_board(console, drawn_board(".#########"
                                   ".#########"
                                   ".#########"
                                   ".#########"));
    run_to(PlayState::Spawn);
    run_frame();
    EXPECT_THAT(host ? host->text : "score " + std::to_string(driver->game().result.score), HasSubstr("score 1023000"));
    run_until([&] { return nes.resets == 1; }, 30);
    EXPECT_THAT(news(), ContainsRegex("line.cap"));
}

INSTANTIATE_TEST_SUITE_P(, Playing,
                         testing::Values(Setting{"Driver", Way::Driver}, Setting{"ScriptFceux", Way::Script, kFceux},
                                         Setting{"ScriptBizHawk", Way::Script, kBizHawk},
                                         Setting{"ScriptOldBizHawk", Way::Script, kOldBizHawk},
                                         Setting{"ScriptMesen", Way::Script, kMesen},
                                         Setting{"BridgeMesen", Way::Bridge, kMesen},
                                         Setting{"BridgeFceux", Way::Bridge, kFceux},
                                         Setting{"BridgeBizHawk", Way::Bridge, kBizHawk},
                                         Setting{"BridgeOldBizHawk", Way::Bridge, kOldBizHawk}),
                         [](const auto& setting) { return setting.param.name; });

class Bridging : public Playing {};

TEST_P(Bridging, EitherSideMayRestart) {
    start_in_game();
    run_to_row(3);
    const int port = bridge->port();
    bridge.reset();
    for (int frame = 0; frame < 70; ++frame) run_frame();
    EXPECT_FALSE(host->pressed);
    EXPECT_THAT(host->printed, HasSubstr("waiting for `longbar bridge"));

    bridge.emplace(*player, rules, port);
    run_until([&] { return host->pressed; }, 70);
    expect_recovery();

    host.emplace(GetParam().host, bridge_script(port), port);
    run_to_row(1);
    expect_recovery();
}

INSTANTIATE_TEST_SUITE_P(, Bridging,
                         testing::Values(Setting{"Fceux", Way::Bridge, kFceux},
                                         Setting{"BizHawk", Way::Bridge, kBizHawk},
                                         Setting{"Mesen", Way::Bridge, kMesen}),
                         [](const auto& setting) { return setting.param.name; });

// Ragged boards of every height, with blocks above the top, rows that one piece fills, and level-ups ahead.
Console random_position(Random& random) {
    constexpr std::array kLevels{0, 9, 12, 18, 19, 28, 29, 150};
    const int level = kLevels[random.below(kLevels.size())];
    Console console = Console::start({.start_level = level}, random.next());
    const int height = random.chance(0.2) ? kRows : random.between(1, 14);
    Board board = random_board(random, height);
    const int well = random.below(kColumns);
    for (int row = random.chance(0.5) ? kRows - height : kRows; row < kRows; ++row) {
        if (!random.chance(0.5)) continue;
        for (int column = 0; column < kColumns; ++column) board.fill(row, column);
        board.columns[well] &= row_bit(row) - 1;
    }
    if (height == kRows) board.fill(-random.between(1, 2), random.below(kColumns));
    set_board(console, board);
    console.lines = level == 28 ? 229 : random.between(1, 300);
    console.soft = 0;
    return console;
}

struct Contest {
    std::string player;
    int taps;
    bool preview;
    HostKind host;
};

// LONGBAR_POSITIONS sets how many positions are compared in all.
TEST(LuaChoices, AreThoseOfTheLinearPlayer) {
    const std::array<Contest, 8> contests{{{"genetic", 30, true, kFceux},
                                           {"genetic", 30, true, kBizHawk},
                                           {"dt20", 30, true, kBizHawk},
                                           {"bcts", 12, true, kBizHawk},
                                           {"dt10", 24, false, kFceux},
                                           {"el-tetris", 13, false, kMesen},
                                           {"dellacherie", 5, false, kFceux},
                                           {"genetic", 20, false, kOldBizHawk}}};
    const char* wanted = std::getenv("LONGBAR_POSITIONS");
    const int positions = (wanted != nullptr ? std::stoi(wanted) : 400) / static_cast<int>(contests.size());
    Random random(6);
    for (const Contest& contest : contests) {
        const Rules rules{.limits = {contest.taps}, .preview = contest.preview};
        const auto player = load_player(contest.player).value();
        LuaHost host(contest.host, standalone_script(*player, contest.player, rules, 1).value());
        for (int position = 0; position < positions;) {
            Console console = random_position(random);
            console.frame_counter = 2;
            const auto move = decide(*player, console.situation(rules));
            if (!move) continue;
            std::string visible;
            for (const Cell cell : move->placement.cells()) {
                if (cell.row >= 0) visible += fmt::format("{}{}:{}", visible.empty() ? "" : " ", cell.row, cell.column);
            }
            host.drive({});  // a title screen between them, or a piece that never falls is taken for a crash
            host.drive(ram_of(console));
            ASSERT_EQ(host.cells, visible) << contest.player << ", position " << position << "\n" << console.board();
            ++position;
        }
    }
}

TEST(LuaScript, MakesEveryMoveThatItPicksAtSlowTaps) {
    const Rules rules{.start_level = 18, .limits = {11}, .preview = false};
    const auto player = load_player("dt20").value();
    LuaHost host(kBizHawk, standalone_script(*player, "dt20", rules, 1).value());
    Random random(7);
    for (int position = 0; position < 25; ++position) {
        Console console = random_position(random);
        console.frame_counter = 2000 * position;
        const auto move = decide(*player, console.situation(rules));
        if (!move) continue;
        for (int since_tap = 60; console.state == PlayState::Control; ++since_tap) {
            const Buttons buttons = host.drive(ram_of(console)).buttons;
            if ((buttons & ~console.held) != 0) {
                EXPECT_GE(std::exchange(since_tap, 0), 60 / 11);
            }
            console.step(buttons);
        }
        EXPECT_EQ(console.falling, move->placement) << console.board();
    }
}

TEST(Driver, CountsNoMisplacedPieceUnderAnyLimits) {
    const auto player = load_player("dt20").value();
    for (const InputLimits limits : {InputLimits{}, InputLimits{.das = true}, InputLimits{12, false, 18}}) {
        for (const int level : {9, 18}) {
            FakeNes nes;
            Driver driver(*player, {.start_level = level, .limits = limits, .max_lines = 5}, 2);
            while (!driver.game_ended()) nes.run_frame(driver.drive(nes.ram()).buttons);
            EXPECT_EQ(driver.game().result.ending, Ending::LineCap);
            EXPECT_EQ(driver.game().misplaced, 0) << taps_name(limits) << " on level " << level;
        }
    }
}

TEST(Driver, CountsAFrameInWhichTheGameStoodStill) {
    const auto player = load_player("dt20").value();
    FakeNes nes;
    Driver driver(*player, {}, 1);
    while (nes.state.console.state != PlayState::GoalCheck) nes.run_frame(driver.drive(nes.ram()).buttons);
    nes.state.fault = FakeNes::Fault::Spinning;
    nes.run_frame(driver.drive(nes.ram()).buttons);
    EXPECT_EQ(driver.game().lag_frames, 0);
    driver.drive(nes.ram());
    EXPECT_EQ(driver.game().first_lag_frame, driver.game().frames);
}

TEST(Driver, CountsAPieceThatIsPushedOffItsWay) {
    const auto player = load_player("dt20").value();
    FakeNes nes;
    Driver driver(*player, {}, 1);
    Console& console = nes.state.console;
    while (!driver.playing() || console.falling.y < 17) nes.run_frame(driver.drive(nes.ram()).buttons);
    console.falling.x = console.falling.x < 5 ? 7 : 2;
    while (driver.game().result.pieces == 0) nes.run_frame(driver.drive(nes.ram()).buttons);
    EXPECT_EQ(driver.game().misplaced, 1);
}

}  // namespace
}  // namespace longbar
