#pragma once

#include <optional>
#include <variant>

#include "nes/console.hpp"
#include "nes/reach.hpp"

namespace longbar {

// A move to make, or a state to be in when the next piece becomes known.
using Goal = std::variant<Move, Falling>;

// Presses the buttons for one piece. It keeps no plan: on each frame it looks at the console and takes the most direct
// buttons that leave the goal within reach, so a lost frame or a moved piece needs no special care.
class Pilot {
public:
    // `situation` is the piece's turn as it stands on the console.
    explicit Pilot(const Situation& situation);

    // The piece as the search sees it, with the hand that this Pilot has used on it.
    Falling falling(const Console& console) const;

    // The buttons for the coming frame, which the caller must then run; nothing if the goal is out of reach.
    std::optional<Buttons> steer(const Console& console, const Goal& goal);

    // Lets the coming frame pass with no button down.
    void idle();

    // The direction to take up during the entry delay, for a goal that was chosen ahead of the spawn.
    Buttons prehold(const Falling& spawn, const Goal& goal) const;

    const Reach& reach() const { return reach_; }

private:
    std::optional<Hand> hand_after(const Console& console, Buttons buttons) const;
    std::optional<Hand> holding_hand_after(const Console& console, Buttons buttons) const;
    std::optional<Hand> das_only_hand_after(const Console& console, Buttons buttons) const;
    bool try_buttons(const Console& console, Buttons buttons, const Goal& goal);
    bool leads_to(const Falling& from, const Goal& goal) const;

    Reach reach_;
    Board board_;
    InputLimits limits_;
    const Timing* timing_;
    int adjust_frame_;
    TapRhythm rhythm_;
    Hand hand_;
    int age_ = 0;
};

}  // namespace longbar
