#include <SDL.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "emulator/fake_nes.hpp"
#include "host/shipped_players.hpp"
#include "support/child.hpp"
#include "support/program.hpp"
#include "window/window_game.hpp"

namespace longbar {
namespace {

using namespace button;
using testing::ElementsAre;
using testing::HasSubstr;

class WindowGameTest : public testing::Test {
protected:
    std::unique_ptr<Player> player = load_player("dellacherie").value();
};

TEST_F(WindowGameTest, ABotPlaysTheGameOfItsSeedAtAnySpeed) {
    const Rules rules{.preview = false, .max_lines = 10};
    ConsoleGame game(*player, rules, 8);
    while (!game.result().over()) game.step();
    for (const double speed : {0.0, 1.0, 7.5}) {
        WindowGame shown(*player, {.rules = rules, .seed = 7, .speed = speed, .games = 2, .scale = 1});
        while (!shown.closed()) shown.advance({});
        EXPECT_EQ(shown.result(), game.result());
        EXPECT_EQ(shown.totals().games, 2);
        EXPECT_GE(shown.totals().lines, 20);
    }
}

TEST_F(WindowGameTest, APersonHasTheConsolesOwnFeel) {
    WindowGame shown(*player, {.person = true, .scale = 1});
    Console console = Console::start({}, 1);
    Random random(2);
    for (Buttons buttons = 0; !console.game_over();) {
        if (random.chance(0.1)) buttons = std::array<Buttons, 6>{0, kLeft, kRight, kDown, kA, kB}[random.below(6)];
        shown.advance({buttons});
        console.step(buttons);
        ASSERT_EQ(shown.scene(), scene_of(console));
    }
    for (int picture = 0; picture < 300; ++picture) shown.advance({});
    EXPECT_EQ(shown.totals().games, 1);
    shown.advance({0, {Action::Pause}});
    EXPECT_EQ(shown.totals().games, 2);
}

TEST_F(WindowGameTest, LosingTheFocusPausesAPersonAndTheBotCanTakeOver) {
    WindowGame shown(*player, {.rules = {.preview = false}, .person = true, .scale = 2});
    const auto playing = shown.picture().pixels;
    const Scene before = shown.scene();
    shown.advance({kLeft, {Action::LostFocus}});
    EXPECT_EQ(shown.scene(), before);
    EXPECT_TRUE(shown.picture().pixels != playing);

    shown.advance({0, {Action::Pause, Action::SwapPlayer}});
    for (int picture = 0; picture < 2000; ++picture) shown.advance({});
    EXPECT_GE(shown.result().lines, 5);
}

TEST_F(WindowGameTest, APersonTakesOverAtRealTimeAndStillPaused) {
    WindowGame shown(*player, {.speed = 0, .scale = 1});
    const Scene start = shown.scene();
    shown.advance({kLeft, {Action::Pause, Action::SwapPlayer}});
    EXPECT_EQ(shown.scene(), start);

    Console console = Console::start({}, 1);
    console.step(kLeft);
    shown.advance({kLeft, {Action::Pause, Action::FlatOut}});
    EXPECT_EQ(shown.scene(), scene_of(console));
}

TEST_F(WindowGameTest, WithoutGravityTheBotKeepsThePadAndPlaysTheArenasGame) {
    const Rules rules{.set = RuleSet::Free, .start_level = 0, .max_lines = 10};
    PlacementGame game(rules, Random::stream(4, 0));
    while (!game.result().over()) game.step(*player);
    for (const double speed : {0.0, 1.0}) {
        WindowGame shown(*player, {.rules = rules, .seed = 4, .speed = speed, .games = 1, .scale = 1});
        shown.advance({0, {Action::SwapPlayer}});
        while (!shown.closed()) shown.advance({});
        EXPECT_EQ(shown.result(), game.result());
    }
}

TEST(Pace, DoublesAndHalvesUpToFlatOut) {
    Pace pace;
    const auto steps_in = [&](int pictures) {
        int steps = 0;
        while (pictures-- > 0) pace.run([&] { return ++steps > 0; });
        return steps;
    };
    EXPECT_EQ(steps_in(8), 8);
    pace.apply(Action::Slower);
    EXPECT_EQ(steps_in(8), 4);
    for (int press = 0; press < 11; ++press) pace.apply(Action::Faster);
    EXPECT_EQ(pace.name(), "flat out");
    pace.apply(Action::Slower);
    EXPECT_EQ(pace.name(), "speed 512x");
    pace.apply(Action::Pause);
    EXPECT_EQ(steps_in(8), 0);
}

std::unique_ptr<DesktopWindow> unseen_window() {
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    auto window = DesktopWindow::open("test", 1).value();
    unsetenv("SDL_VIDEODRIVER");
    return window;
}

int attach(SDL_JoystickType type) {
    return SDL_JoystickAttachVirtual(type, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
}

// SDL has two mappings for such a pad: by the labels, where A is the right button, and by the places.
TEST(DesktopWindow, APadWithoutAMappingIsNamedAndWithNintendosTurnsByThePlaces) {
    const auto window = unseen_window();
    const int unmapped = attach(SDL_JOYSTICK_TYPE_UNKNOWN);
    const std::vector<std::string> warnings = window->poll().warnings;
    ASSERT_THAT(warnings, ElementsAre(HasSubstr("SDL_GAMECONTROLLERCONFIG")));
    EXPECT_TRUE(window->poll().warnings.empty());
    SDL_JoystickDetachVirtual(unmapped);

    const std::string guid = warnings[0].substr(warnings[0].find('(') + 1, 32);
    for (const char* mapping : {",Pad,a:b1,b:b0,hint:SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1,",
                                ",Pad,a:b0,b:b1,hint:!SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1,"}) {
        ASSERT_GE(SDL_GameControllerAddMapping((guid + mapping).c_str()), 0);
    }
    constexpr int kRightButton = 1;
    SDL_Joystick* gamepad = SDL_JoystickOpen(attach(SDL_JOYSTICK_TYPE_UNKNOWN));
    EXPECT_TRUE(window->poll().warnings.empty());
    SDL_JoystickSetVirtualButton(gamepad, kRightButton, 1);
    EXPECT_EQ(window->poll().buttons, kA);
}

TEST(DesktopWindow, ReadsAGamepadThatComesAndGoes) {
    const auto window = unseen_window();
    const int index = attach(SDL_JOYSTICK_TYPE_GAMECONTROLLER);
    SDL_Joystick* gamepad = SDL_JoystickOpen(index);
    window->poll();
    const auto set = [&](SDL_GameControllerButton button, bool down) {
        SDL_JoystickSetVirtualButton(gamepad, button, down ? 1 : 0);
        return window->poll();
    };
    EXPECT_EQ(set(SDL_CONTROLLER_BUTTON_DPAD_RIGHT, true).buttons, kRight);
    EXPECT_EQ(set(SDL_CONTROLLER_BUTTON_B, true).buttons, kRight | kA);
    EXPECT_EQ(set(SDL_CONTROLLER_BUTTON_DPAD_LEFT, true).buttons, kLeft | kA);
    EXPECT_EQ(set(SDL_CONTROLLER_BUTTON_DPAD_LEFT, false).buttons, kRight | kA);
    EXPECT_THAT(set(SDL_CONTROLLER_BUTTON_START, true).actions, ElementsAre(Action::Pause));
    SDL_JoystickSetVirtualAxis(gamepad, SDL_CONTROLLER_AXIS_LEFTY, 30'000);
    EXPECT_EQ(set(SDL_CONTROLLER_BUTTON_DPAD_RIGHT, false).buttons, kDown | kA);
    SDL_JoystickDetachVirtual(index);
    window->poll();
    EXPECT_EQ(window->poll().buttons, 0);
}

TEST(WindowCommand, SaysThatThereIsNoDisplay) {
    for (const char* display : {"DISPLAY=", "DISPLAY=nonsense"}) {
        EXPECT_TRUE(
            refused(run_program({"env", display, "WAYLAND_DISPLAY=", "SDL_VIDEODRIVER=", longbar_program(), "window"}),
                    "there is no display"));
    }
    EXPECT_TRUE(refused(run_longbar({"window", "--person", "--flat-out"}), "--person needs nes rules"));
}

class UnderXvfb : public testing::Test {
protected:
    std::vector<std::string> on_display(std::vector<std::string> command) const {
        command.insert(command.begin(), {"env", "DISPLAY=" + display, "SDL_VIDEODRIVER=", "SDL_RENDER_DRIVER=software",
                                         "SDL_FRAMEBUFFER_ACCELERATION=0"});
        return command;
    }

    // There is no window manager to give the focus.
    void focus_window() const {
        const auto focus = on_display({"timeout", "60", "xdotool", "search", "--sync", "--onlyvisible", "--name",
                                       "Longbar", "windowfocus", "--sync"});
        ASSERT_EQ(run_program(focus).status, 0);
    }

    void type(const std::string& key) const { ASSERT_EQ(run_program(on_display({"xdotool", "key", key})).status, 0); }

    Child server{{"Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset"}};
    std::string display = ":" + server.read_line().value();
};

TEST_F(UnderXvfb, FlatOutCountsLinesOverSeveralGames) {
    const Outcome outcome = run_program(on_display({longbar_program(), "window", "--flat-out", "--rules", "research",
                                                    "--max-lines", "5000", "--games", "2", "--scale", "2", "--json"}));
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const auto report = nlohmann::json::parse(outcome.out);
    EXPECT_EQ(report["games"], 2);
    EXPECT_GE(report["total_lines"], 10'000);
}

TEST_F(UnderXvfb, AGameFromAPositionIsThatOfPlay) {
    std::string well(kCells - 4 * kColumns, '0');
    for (int row = 0; row < 4; ++row) well += "1111111110";
    const auto report_of = [&](std::vector<std::string> command) {
        command.insert(command.end(), {"--player", "dt20", "--board", well, "--piece", "I", "--lines", "128",
                                       "--max-lines", "140", "--speed", "0", "--json"});
        const Outcome outcome = run_program(on_display(command));
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return nlohmann::json::parse(outcome.out);
    };
    const auto shown = report_of({longbar_program(), "window", "--games", "1", "--scale", "2"});
    const auto played = report_of({longbar_program(), "play"});
    for (const auto& [key, value] : played.items()) EXPECT_EQ(shown[key], value) << key;
    EXPECT_EQ(shown["level"], 20);
    EXPECT_EQ(shown["total_lines"], shown["lines"].get<int>() - 128);
}

TEST_F(UnderXvfb, KeysStartANewGameAndQuit) {
    Child command(on_display({longbar_program(), "window", "--person", "--level", "0", "--scale", "2", "--json"}));
    focus_window();
    type("n");
    type("Escape");
    EXPECT_EQ(nlohmann::json::parse(command.read_line().value())["games"], 2);
}

TEST_F(UnderXvfb, EveryTapOfAKeyReachesThePad) {
    setenv("DISPLAY", display.c_str(), 1);
    setenv("SDL_RENDER_DRIVER", "software", 1);
    setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);
    const auto window = DesktopWindow::open("Longbar", 1).value();
    focus_window();
    window->poll();
    for (const auto& [key, button] :
         {std::pair("Left", kLeft), {"Right", kRight}, {"Down", kDown}, {"x", kA}, {"z", kB}}) {
        type(key);
        Buttons seen = 0;
        for (int tries = 0; tries < 1000 && seen == 0; ++tries, SDL_Delay(2)) seen = window->poll().buttons;
        EXPECT_EQ(seen, button) << key;
    }
}

TEST_F(UnderXvfb, TheOriginalGameIsShownUntilTheWindowCloses) {
    if (std::string_view(LONGBAR_FAKE_CORE).empty()) GTEST_SKIP() << "LONGBAR_LIBRETRO is off";
    const Scratch scratch;
    Child command(on_display({longbar_program(), "rom", scratch.write("game.nes", fake_image(kNtscGravity)), "--core",
                              LONGBAR_FAKE_CORE, "--window", "--json"}));
    focus_window();
    type("Escape");
    EXPECT_EQ(nlohmann::json::parse(command.read_line().value())["ended"], "stopped");
}

}  // namespace
}  // namespace longbar
