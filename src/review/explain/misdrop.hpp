#pragma once

#include "review/hands/aims.hpp"

namespace longbar {

// How a piece missed the place that it was meant for.
enum class Misdrop : std::uint8_t {
    Hung,        // the stack stopped it on its way
    Late,        // the same, after a late start
    LostCharge,  // the same, while it waited for the charge
    TurnedBack,  // the same, after it had gone the other way first
    Short,
    Long,
    WrongTurn,
    MissedTuck,
    MissedSpin,
};

Misdrop misdrop_of(const Turn& turn, const Situation& situation, const Skill& skill, const Aims::Miss& miss);

}  // namespace longbar
