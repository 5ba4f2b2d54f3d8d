#include "emulator/menus.hpp"

#include <vector>

namespace longbar {

namespace {

using namespace button;

constexpr int kLoadingFrames = 16;  // a new screen ignores the pad for some frames
constexpr int kPauseFrames = 60;
constexpr int kLevelsInARow = 5;

// The pad on each frame in turn.
using Presses = std::vector<Buttons>;

Presses level_presses(int level) {
    Presses presses;
    const auto tap = [&](Buttons buttons, int times) {
        for (; times > 0; --times) presses.insert(presses.end(), {buttons, 0});
    };
    tap(kUp, 1);
    tap(kLeft, kLevelsInARow - 1);
    tap(kDown, level % 10 / kLevelsInARow);
    tap(kRight, level % kLevelsInARow);
    const Buttons plus_ten = level >= 10 ? kA : 0;  // it counts only if it is down before Start
    presses.insert(presses.end(), {plus_ten, static_cast<Buttons>(plus_ten | kStart), 0});
    return presses;
}

Buttons repeated(const Presses& presses, int frame) { return frame < 0 ? 0 : presses[frame % presses.size()]; }

}  // namespace

Status check_playable(const Rules& rules) {
    if (rules.set != RuleSet::Nes) return fail("--rules is {}; the original game has nes rules", name_of(rules.set));
    if (rules.killscreen) return fail("--killscreen cannot be used: the original game has no double killscreen");
    if (rules.start_level > kHighestMenuLevel) {
        return fail("the level is {}; the game's menu offers 0 to {}", rules.start_level, kHighestMenuLevel);
    }
    return {};
}

Buttons menu_buttons(GameScreen screen, int frames, int level, int wait_frames) {
    switch (screen) {
        case GameScreen::Title:
        case GameScreen::Ending: return repeated({kStart, 0}, frames - kLoadingFrames);
        case GameScreen::Paused: return repeated({kStart, 0}, frames - kPauseFrames);
        case GameScreen::TypeMenu: return repeated({kLeft, 0, kStart, 0}, frames - kLoadingFrames);
        case GameScreen::LevelMenu: return repeated(level_presses(level), frames - kLoadingFrames - wait_frames);
        case GameScreen::Play:
        case GameScreen::Unknown: break;
    }
    return 0;
}

}  // namespace longbar
