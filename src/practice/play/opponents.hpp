#pragma once

#include <span>
#include <string>
#include <string_view>

#include "people/person.hpp"

namespace longbar {

// A simulated person to race.
struct Opponent {
    std::int64_t strength;  // their mean score from level 18 on NTSC; `practice tune` finds the judgement for it
    std::string_view style;
    Person person;

    std::string id() const;    // "500k", "1100k"
    std::string name() const;  // "500k DAS", "1.1M roller"
};

// The weakest first.
std::span<const Opponent> opponents();

Result<const Opponent*> opponent_named(std::string_view id);
const Opponent& opponent_near(double strength);

}  // namespace longbar
