#pragma once

#include <deque>

#include "nes/console.hpp"

namespace longbar {

// Turns the changes of a person's pad, which come at any time, into the buttons of each frame. Every press and every
// release lasts a frame at least, so a tap that falls between two frames still counts.
class PadQueue {
public:
    // These buttons are down from `seconds` on, by a clock that runs at the game's speed.
    void change(Buttons down, double seconds);

    // Of Left and Right held together the later wins: the NES's cross cannot be pressed both ways.
    Buttons next_frame();

    // When Left or Right last went down, of the presses that have reached the console.
    double shift_seconds() const { return shift_seconds_; }

private:
    struct Change {
        Buttons down;
        double seconds;
    };

    std::deque<Change> waiting_;
    Buttons down_ = 0;
    Buttons later_side_ = button::kRight;
    double shift_seconds_ = 0;
};

}  // namespace longbar
