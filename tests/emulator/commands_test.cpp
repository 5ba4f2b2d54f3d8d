#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "emulator/game_image.hpp"
#include "emulator/lua_host.hpp"
#include "emulator/lua_script.hpp"
#include "emulator/rom_game.hpp"
#include "host/record_files.hpp"
#include "host/shipped_players.hpp"
#include "support/program.hpp"
#include "video/encoder.hpp"

namespace longbar {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;
using Words = std::vector<std::string>;

Words operator+(Words left, const Words& right) {
    left.insert(left.end(), right.begin(), right.end());
    return left;
}

nlohmann::json report_of(const Words& command) {
    const Outcome outcome = run_longbar(command + Words{"--json"});
    if (outcome.status != 0) throw std::runtime_error(outcome.err);
    return nlohmann::json::parse(outcome.out);
}

template <class T>
std::string error_of(const Result<T>& result) {
    return result ? "no error" : result.error().message;
}

TEST(Ram, HoldsEveryFrameOfAGame) {
    const auto player = load_player("dellacherie").value();
    ConsoleGame game(*player, {.start_level = 9, .preview = false, .max_lines = 12}, 3);
    while (!game.result().over()) {
        game.step();
        const Ram ram = ram_of(game.console());
        const Console read = read_ram(ram).console.value();
        ASSERT_EQ(ram_of(read), ram);
        ASSERT_EQ(read.situation({}).board, game.console().board());
        ASSERT_EQ(read.score, game.console().score);
    }
}

TEST(Ram, DamagedMemoryIsPlayedOrPassedOver) {
    const auto player = load_player("dellacherie").value();
    Driver driver(*player, {.preview = false}, 1, /*dodge_crash=*/true);
    Random random(4);
    int playable = 0;
    for (int frame = 0; frame < 3000; ++frame) {
        Console console = Console::start({}, frame % 4);
        console.frame_counter = frame;
        console.level = random.below(kMaxLevel + 1);
        console.score = kMaxoutScore;
        console.state = PlayState(random.between(1, 8));
        Ram ram = ram_of(console);
        for (int damage = random.below(200); damage > 0; --damage) ram[random.below(0x500)] = random.below(256);
        driver.drive(ram);
        const auto read = read_ram(ram).console;
        if (!read) continue;
        ++playable;
        ASSERT_TRUE(read->falling_hidden || Board{}.fits(read->falling));
    }
    EXPECT_GT(playable, 1000);
    EXPECT_LT(playable, 3000);
}

// Version 4 keeps the score in the player's block, and later versions in four bytes of their own.
TEST(Ram, TetrisGymsScoreIsFoundInEitherPlace) {
    const auto player = load_player("dt20").value();
    for (const int score_at : {0x53, 0x0C}) {
        Ram ram = ram_of(Console::start({}, 1, {.lines = 12}));
        std::copy_n(ram.begin() + 0x60, 32, ram.begin() + 0x40);
        std::fill_n(ram.begin() + 0x60, 32, 0);
        ram[address::kPlayerCount] = 0;
        std::ranges::copy(std::array<std::uint8_t, 3>{0x60, 0x34, 0x12}, ram.begin() + score_at);
        EXPECT_EQ(read_ram(ram).console.value().score, 123'460);
        EXPECT_FALSE(read_ram(ram).trimmings);

        LuaHost host(kFceux, standalone_script(*player, "dt20", {.preview = false}, 1).value());
        ram[address::kFrameCounter] = 2;
        host.drive(ram);
        EXPECT_THAT(host.text, HasSubstr("score 123460;lines 12"));
    }
}

TEST(GameImage, IsToldFromOtherFiles) {
    EXPECT_EQ(identify_image(fake_image(kNtscGravity)), (ImageKind{false, Region::Ntsc}));
    EXPECT_EQ(identify_image(fake_image(kPalGravity)), (ImageKind{false, Region::Pal}));
    EXPECT_EQ(identify_image(fake_image(fmt::format("{}{}", kNtscGravity, kPalGravity))), ImageKind{});
    EXPECT_THAT(error_of(identify_image(fake_image("Mario"))), HasSubstr("another game"));
    EXPECT_THAT(error_of(identify_image(fake_image(kNtscGravity).substr(0, 9000))), HasSubstr("cut off"));
    EXPECT_THAT(error_of(identify_image("PK\3\4 zipped")), HasSubstr("archive"));
    EXPECT_THAT(error_of(identify_image("")), HasSubstr("not an NES image"));
}

TEST(BridgeMessages, ComeInAnyPieces) {
    std::string bytes;
    Words messages;
    for (const char byte : std::string("5 hello11 hello again0 ")) {
        bytes += byte;
        if (const auto message = take_message(bytes).value()) messages.push_back(*message);
    }
    EXPECT_EQ(messages, (Words{"hello", "hello again", ""}));
}

TEST(BridgeMessages, MalformedOnesAreNamed) {
    for (std::string bytes : {"GET / HTTP/1.1", "123456789 x", "12x", " 1"}) {
        EXPECT_THAT(error_of(take_message(bytes)), HasSubstr("expected its length"));
    }
    EXPECT_THAT(error_of(parse_ram_message("hello")), HasSubstr("expected ram"));
    EXPECT_THAT(error_of(parse_ram_message("ram 2 00")), HasSubstr("version 2"));
    EXPECT_THAT(error_of(parse_ram_message("ram 1 00")), HasSubstr("1024 hexadecimal digits"));
    EXPECT_THAT(error_of(parse_ram_message("ram 1 00-1" + std::string(1020, '0'))), HasSubstr("byte 1 "));
    EXPECT_EQ(parse_ram_message("ram 1 " + std::string(1022, '0') + "eF").value().ram[0x4FF], 0xEF);
    EXPECT_TRUE(parse_ram_message("ram 1 " + std::string(1024, '0') + " pal").value().pal);
}

TEST(BridgeMessages, ARefusalReachesBothSidesAndTheBridgeGoesOn) {
    const auto player = load_player("dellacherie").value();
    RunningBridge bridge(*player, {});
    std::string newer = bridge_script(bridge.port());
    newer.replace(newer.find("protocol = 1"), 12, "protocol = 9");
    LuaHost stranger(kFceux, newer);
    stranger.drive({});
    EXPECT_THAT(stranger.printed, HasSubstr("version 9"));
    EXPECT_THAT(bridge.news(), HasSubstr("version 9"));

    LuaHost host(kFceux, bridge_script(bridge.port()));
    host.drive({});
    EXPECT_TRUE(host.pressed);
}

TEST(BridgeCommand, PlaysAndRecordsAGame) {
    const Scratch scratch;
    Child command({longbar_program(), "bridge", "--player", "dt20", "--port", "0", "--games", "1", "--max-lines", "1",
                   "--level", "19", "--record", scratch.path("game.games"), "--json"});
    constexpr std::string_view kAddress = "127.0.0.1:";
    for (int tries = 0; tries < 3000 && command.errors().find('\n') == std::string::npos; ++tries) usleep(10'000);
    const std::string port = command.errors().substr(command.errors().find(kAddress) + kAddress.size());
    const Outcome script = run_longbar({"lua", "--bridge", "--port", std::to_string(std::stoi(port))});
    EXPECT_TRUE(refused(run_longbar({"bridge", "--port", std::to_string(std::stoi(port))}), "is in use"));

    LuaHost host(kFceux, script.out);
    FakeNes nes;
    for (int frame = 0; frame < 3000 && nes.state.console.lines == 0; ++frame)
        nes.run_frame(host.drive(nes.ram()).buttons);
    for (int frame = 0; frame < 30; ++frame) nes.run_frame(host.drive(nes.ram()).buttons);
    const auto report = nlohmann::json::parse(command.read_line().value());
    EXPECT_EQ(report["ended"], "line_cap");
    EXPECT_EQ(report["pieces"], read_records(scratch.path("game.games")).value().at(0).turns.size());
}

TEST(LuaCommand, TheReadyMadeScriptsAreCurrent) {
    EXPECT_TRUE(run_longbar({"lua", "--level", "19"}).out == contents_of(source_path("apps/lua/longbar.lua")))
        << "run: ./run lua --level 19 --out apps/lua/longbar.lua";
    EXPECT_TRUE(run_longbar({"lua", "--bridge"}).out == contents_of(source_path("apps/lua/longbar-bridge.lua")))
        << "run: ./run lua --bridge --out apps/lua/longbar-bridge.lua";
}

TEST(LuaCommand, RefusesWhatTheScriptCannotPlay) {
    const Scratch scratch;
    const std::string bumpy = scratch.write(
        "bumpy.json", R"({"kind": "linear", "version": 1, "features": "bumpiness", "weights": {"bumpiness": -1}})");
    EXPECT_TRUE(refused(run_longbar({"lua", "--player", bumpy}), "lacks the feature bumpiness"));
    EXPECT_TRUE(refused(run_longbar({"lua", "--player", "champion"}), "not a linear player"));
    EXPECT_TRUE(refused(run_longbar({"lua", "--search", "100"}), "longbar bridge"));
    EXPECT_TRUE(refused(run_longbar({"lua", "--taps", "das"}), "longbar bridge"));
    EXPECT_TRUE(refused(run_longbar({"lua", "--reaction", "18"}), "longbar bridge"));
    EXPECT_TRUE(refused(run_longbar({"lua", "--level", "29"}), "menu offers 0 to 19"));
    EXPECT_TRUE(refused(run_longbar({"lua", "--rules", "free"}), "the original game has nes rules"));
    EXPECT_TRUE(refused(run_longbar({"lua", "--out", "bot.json"}), "ends in .lua"));
    EXPECT_TRUE(refused(run_longbar({"lua", "--bridge", "--port", "70000"}), "--port is 70,000"));
}

TEST(LuaCommand, WarnsOfFlagsThatTheScriptDoesNotHold) {
    EXPECT_THAT(run_longbar({"lua", "--bridge", "--taps", "12"}).err, HasSubstr("holds no --taps"));
    EXPECT_THAT(run_longbar({"lua", "--port", "5000"}).err, HasSubstr("add --bridge"));
    EXPECT_EQ(run_longbar({"lua", "--bridge", "--port", "5000"}).err, "");
}

TEST(LuaScript, TakesAnyFileNameAsText) {
    const auto player = load_player("dt20").value();
    LuaHost host(kBizHawk, standalone_script(*player, "my/a\"\n\\é;{}.json", {}, 1).value());
    host.drive({});
    EXPECT_EQ(host.text, "a????????");
}

TEST(LuaScript, NamesAWrongGameOrAMissingSocket) {
    const std::string script = standalone_script(*load_player("dt20").value(), "dt20", {}, 1).value();
    for (const HostKind& kind : {kFceux, kBizHawk, kMesen}) {
        const auto run_with = [&](std::string_view table) { LuaHost(kind, script, {}, fake_image(table)).drive({}); };
        EXPECT_THAT([&] { run_with("Mario"); }, ThrowsMessage<std::exception>(HasSubstr("another game")));
        LuaHost host(kind, script);
        host.drive({});
        EXPECT_THAT(host.printed, HasSubstr("modified"));
    }
    EXPECT_THAT([] { LuaHost(kBizHawk, bridge_script(kBridgePort)).drive({}); },
                ThrowsMessage<std::exception>(HasSubstr("--socket_ip")));
    EXPECT_THAT([] { LuaHost(kMesen, bridge_script(kBridgePort)).drive({}); },
                ThrowsMessage<std::exception>(HasSubstr("network access")));
    EXPECT_THAT(run_program({"lua5.4", source_path("apps/lua/longbar.lua")}).err, HasSubstr("BizHawk or FCEUX"));
}

class RomCommand : public testing::Test {
protected:
    void SetUp() override {
        if (std::string_view(LONGBAR_FAKE_CORE).empty()) GTEST_SKIP() << "LONGBAR_LIBRETRO is off";
    }

    // The path of a save state from a game that began on level 19.
    std::string state_at(std::int64_t lines) const {
        FakeNes nes;
        nes.state = {.mode = RomScreen::Game, .console = Console::start({.start_level = 19}, 1, {.lines = lines})};
        nes.state.console.score = kMaxoutScore;
        return scratch.write("late.state", nes.save_state().value());
    }

    Scratch scratch;
    std::string image = scratch.write("game.nes", fake_image(kNtscGravity));
    Words rom{"rom", image, "--core", LONGBAR_FAKE_CORE, "--player", "dt20", "--no-preview"};
};

TEST_F(RomCommand, WritesATraceThatReplaysAndARecord) {
    const std::string trace = scratch.path("game.txt");
    const auto report = report_of(rom + Words{"--max-lines", "6", "--trace", trace, "--record", scratch.path("a.csv")});
    EXPECT_EQ(report["ended"], "line_cap");
    EXPECT_EQ(report["level"], 18);
    EXPECT_TRUE(run_longbar({"trace", trace}).out == contents_of(trace));
    EXPECT_EQ(report["pieces"], read_records(scratch.path("a.csv")).value().at(0).turns.size());
}

TEST_F(RomCommand, TellsATopOutFromACrash) {
    EXPECT_EQ(report_of(rom + Words{"--level", "19", "--taps", "1"})["ended"], "topout");
    EXPECT_EQ(report_of(rom + Words{"--level", "0"})["ended"], "crash");
}

TEST_F(RomCommand, EachOfSeveralGamesRepeatsByItsSeed) {
    const auto games = report_of(rom + Words{"--max-lines", "9", "--games", "2"})["games"];
    EXPECT_NE(games[0], games[1]);
    EXPECT_EQ(games[1], report_of(rom + Words{"--max-lines", "9", "--seed", "2"})["games"][0]);
}

TEST_F(RomCommand, TakesOverFromASaveState) {
    const std::string state = scratch.path("game.state");
    const int first = report_of(rom + Words{"--max-lines", "4", "--save-state", state})["pieces"];
    const auto second = report_of(rom + Words{"--max-lines", "8", "--load-state", state});
    const auto whole = report_of(rom + Words{"--max-lines", "8"});
    EXPECT_EQ(second["score"], whole["score"]);
    EXPECT_EQ(second["pieces"], whole["pieces"].get<int>() - first);
}

TEST_F(RomCommand, DodgesTheCrashOnlyWhenAsked) {
    const Words late = rom + Words{"--load-state", state_at(1480)};
    const auto crashed = report_of(late + Words{"--max-lines", "1560"});
    EXPECT_EQ(crashed["ended"], "crash");
    EXPECT_EQ(crashed["crash_cause"], "jump");
    EXPECT_EQ(crashed["dodges"], 0);
    EXPECT_THAT(run_longbar(late + Words{"--max-lines", "1560"}).out, HasSubstr("--dodge-crash steers"));

    const auto dodged = report_of(late + Words{"--max-lines", "1560", "--dodge-crash"});
    EXPECT_EQ(dodged["ended"], "line_cap");
    EXPECT_TRUE(dodged["crash_cause"].is_null());
    EXPECT_GT(dodged["dodges"], 0);
}

// The fake core halts on level 1, which no forecast foresees.
TEST_F(RomCommand, DodgingLiftsTheDefaultCapAndTheReportCountsTheRebirth) {
    const Words late = rom + Words{"--load-state", state_at(3295)};
    EXPECT_EQ(report_of(late)["ended"], "line_cap");
    const auto report = report_of(late + Words{"--dodge-crash"});
    EXPECT_EQ(report["rebirths"], 1);
    EXPECT_EQ(report["level"], 1);
    EXPECT_TRUE(report["crash_cause"].is_null());
}

TEST_F(RomCommand, RefusesTheGameFlagsThatTheOriginalCannotHonour) {
    for (const Words& command : {rom, Words{"bridge", "--port", "0"}}) {
        EXPECT_TRUE(refused(run_longbar(command + Words{"--rules", "free"}), "the original game has nes rules"));
        EXPECT_TRUE(refused(run_longbar(command + Words{"--killscreen", "39"}), "--killscreen"));
        EXPECT_TRUE(refused(run_longbar(command + Words{"--level", "20"}), "menu offers 0 to 19"));
        EXPECT_TRUE(refused(run_longbar(command + Words{"--height", "10"}), "height"));
        EXPECT_TRUE(refused(run_longbar(command + Words{"--gym-seed", "123456"}), "--gym-seed", 2));
        EXPECT_TRUE(refused(run_longbar(command + Words{"--lines", "100"}), "--lines", 2));
    }
}

TEST_F(RomCommand, WritesAVideo) {
    const std::string video = scratch.path("game.mp4");
    if (!check_video_output(video)) GTEST_SKIP() << "LONGBAR_VIDEO is off";
    const std::string state = scratch.path("game.state");
    report_of(rom + Words{"--max-lines", "1", "--save-state", state});
    report_of(rom + Words{"--max-lines", "1", "--load-state", state, "--video", video});
    EXPECT_EQ(contents_of(video).substr(4, 4), "ftyp");
}

TEST_F(RomCommand, CentresACroppedPicture) {
    const auto emulator = open_libretro(LONGBAR_FAKE_CORE, contents_of(image)).value();
    emulator->run_frame(0);
    EXPECT_EQ(emulator->picture(2).at(255, 239), (Rgb{255, 0, 0}));
    EXPECT_EQ(emulator->picture(2).at(255, 240), (Rgb{0, 0, 255}));
}

TEST_F(RomCommand, NamesWhatIsWrong) {
    EXPECT_THAT(run_longbar(rom + Words{"--max-lines", "1"}).err, HasSubstr("modified image"));
    EXPECT_TRUE(refused(run_longbar({"rom", scratch.path("none.nes")}), "No such file"));
    const std::string pal = scratch.write("pal.nes", fake_image(kPalGravity));
    EXPECT_TRUE(refused(run_longbar({"rom", pal, "--region", "ntsc"}), "the image is for pal"));
    EXPECT_TRUE(refused(run_longbar({"rom", pal, "--taps", "30"}), "PAL allows at most 25"));
    EXPECT_TRUE(refused(run_longbar({"rom", pal, "--dodge-crash"}), "only the NTSC game"));
    EXPECT_TRUE(refused(run_longbar({"rom", image, "--core", scratch.path("none.so")}), "libretro-nestopia"));
    EXPECT_TRUE(refused(run_longbar({"rom", image, "--core", image}), "cannot load it as a libretro core"));
    EXPECT_TRUE(refused(run_program(Words{"env", "FAKE_CORE_NEEDS_A_PATH=1", longbar_program()} + rom), "by name"));
    EXPECT_TRUE(refused(run_longbar({"rom", "/dev/zero"}), "limit of 8 MB"));
    EXPECT_TRUE(refused(run_longbar(rom + Words{"--load-state", image}), "expected a state"));
    EXPECT_TRUE(refused(run_longbar(rom + Words{"--games", "2", "--trace", scratch.path("t")}), "of one game"));
}

TEST_F(RomCommand, NestopiaRunsAnImageFromAFolderWithALongName) {
    const auto installed = find_nestopia();
    if (!installed) GTEST_SKIP() << installed.error().message;
    const std::filesystem::path folder = scratch.path(std::string(250, 'a'));
    std::filesystem::create_directory(folder);
    std::filesystem::copy(*installed, folder / "core.so");
    // LDA #$2A, STA $10, and a jump to itself.
    std::string bytes = fake_image("");
    bytes.replace(16, 7, "\xA9\x2A\x85\x10\x4C\x04\x80");
    const auto emulator = open_libretro(folder / "core.so", bytes);
    ASSERT_TRUE(emulator) << emulator.error().message;
    (*emulator)->run_frame(0);
    EXPECT_EQ((*emulator)->ram()[0x10], 0x2A);
}

TEST(RomGame, GivesUpOnAnImageThatNeverStartsAGame) {
    struct Dead : FakeNes {
        void run_frame(Buttons /*buttons*/) override {}
    } nes;
    const auto player = load_player("dt20").value();
    EXPECT_THAT(error_of(RomGame(nes, Driver(*player, {}, 1)).start()), HasSubstr("no game started"));
}

class RealGame : public testing::Test {
protected:
    void SetUp() override {
        const char* path = std::getenv("LONGBAR_ROM");
        if (path == nullptr) GTEST_SKIP() << "LONGBAR_ROM names no image of the game";
        image = path;
    }

    std::string image;
    Scratch scratch;
    std::unique_ptr<Player> player = load_player("dt20").value();
};

TEST_F(RealGame, ItsTraceReplaysOnOurConsole) {
    ASSERT_TRUE(identify_image(contents_of(image)).value().original);
    const std::string trace = scratch.path("game.txt");
    const auto report = report_of({"rom", image, "--level", "8", "--max-lines", "8", "--trace", trace});
    EXPECT_EQ(report["level"], 8);
    EXPECT_EQ(report["misplaced"], 0);
    EXPECT_TRUE(run_longbar({"trace", trace}).out == contents_of(trace));
}

// The script and the Driver each meet a pause, a save state, a top-out with a rocket and a name to enter, and a crash.
TEST_F(RealGame, MishapsAreSurvived) {
    using namespace address;
    const Rules rules{.start_level = 19, .preview = false, .max_lines = kNoLineCap};
    for (const bool scripted : {false, true}) {
        const auto nes = open_libretro("", contents_of(image)).value();
        Driver driver(*player, rules, 1);
        LuaHost host(kBizHawk, standalone_script(*player, "dt20", rules, 1).value(), {}, contents_of(image));
        int resets = 0;
        const auto run_until = [&](const std::function<bool(const Console&)>& done) {
            for (int frame = 0; frame < 20'000; ++frame) {
                const Order order = scripted ? host.drive(nes->ram()) : driver.drive(nes->ram());
                if (order.reset) nes->reset();
                resets += order.reset ? 1 : 0;
                nes->run_frame(order.buttons);
                const Reading reading = read_ram(nes->ram());
                if (reading.screen == GameScreen::Play && !reading.lagging && done(*reading.console)) return true;
            }
            return false;
        };
        const auto poke = [&](int at, const std::vector<std::uint8_t>& bytes) {
            Ram ram = nes->ram();
            std::ranges::copy(bytes, ram.begin() + at);
            nes->write_ram(ram);
        };
        ASSERT_TRUE(run_until([](const Console& now) { return now.falling.y == 3; }));
        const std::string state = nes->save_state().value();
        nes->run_frame(button::kStart);
        ASSERT_EQ(read_ram(nes->ram()).screen, GameScreen::Paused);
        ASSERT_TRUE(run_until([](const Console& now) { return now.lines > 0; }));
        ASSERT_TRUE(nes->load_state(state));
        ASSERT_TRUE(run_until([](const Console& now) { return now.lines > 0 && now.state == PlayState::Control; }));

        poke(kPlayer + kScore, {0, 0, 0x04});
        poke(kField, std::vector<std::uint8_t>(kCells, 0x7B));
        ASSERT_TRUE(run_until([](const Console& now) { return now.score == 0 && now.falling.y == 1; }));
        EXPECT_EQ(resets, 0);

        poke(kPlayer + kLevel, {153});
        poke(kPlayer + kLines, {0x77, 14, 0, 0x99, 0x99, 0x99});
        ASSERT_TRUE(run_until([](const Console& now) { return now.level == 19; }));
        EXPECT_EQ(resets, 1);
        EXPECT_THAT(scripted ? host.printed : std::string(name_of(driver.game().result.ending)), HasSubstr("crash"));
    }
}

TEST_F(RealGame, TheScriptInFceuxPlaysTheSameGameAsTheBuiltInEmulator) {
    const std::string fceux = "/usr/games/fceux";
    if (!file_exists(fceux)) GTEST_SKIP() << "FCEUX is not installed";
    const Words game{"--player", "genetic", "--level", "19", "--max-lines", "6"};
    const std::string log = scratch.path("log");
    const std::string script = fmt::format(
        "emu.speedmode('maximum')\nfunction print(news)\n"
        "  local log = io.open('{}', 'w') log:write(news) log:close() emu.exit()\nend\n{}",
        log, run_longbar(Words{"lua"} + game).out);
    run_program({"env", "HOME=" + scratch.path(""), "SDL_AUDIODRIVER=dummy", "xvfb-run", "-a", "timeout", "120", fceux,
                 "--no-config", "1", "--sound", "0", "--videoDriver", "1", "--loadlua",
                 scratch.write("bot.lua", script), image});
    const auto report = report_of(Words{"rom", image} + game);
    EXPECT_THAT(contents_of(log), HasSubstr(fmt::format("{} points, {} pieces, 0 misplaced", report["score"].dump(),
                                                        report["pieces"].dump())));
}

}  // namespace
}  // namespace longbar
