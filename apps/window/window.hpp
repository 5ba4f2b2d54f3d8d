#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/result.hpp"
#include "draw/picture.hpp"
#include "nes/console.hpp"

namespace longbar {

enum class Action : std::uint8_t { Quit, Pause, Faster, Slower, FlatOut, NewGame, SwapPlayer, LostFocus };

// What the user did since the last look.
struct Input {
    Buttons buttons = 0;  // A, B, Left, Right and Down, from the keyboard and every gamepad
    std::vector<Action> actions;
    std::vector<std::string> warnings;  // of gamepads that cannot be used
};

// A desktop window that can be resized. The keys are listed in docs/window.md.
class DesktopWindow {
public:
    // 256 by 240 times `scale`. Fails where there is no display.
    static Result<std::unique_ptr<DesktopWindow>> open(const std::string& title, int scale);

    virtual ~DesktopWindow() = default;

    // A tap that came and went between two calls still counts in one. Of Left and Right, the later press wins.
    virtual Input poll() = 0;

    // Pictures are all of one size, and are fitted to the window.
    virtual void show(const Picture& picture) = 0;
    virtual void set_title(const std::string& title) = 0;
};

}  // namespace longbar
