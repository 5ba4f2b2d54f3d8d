#pragma once

#include "api/players.hpp"
#include "review/hands/skill.hpp"

namespace longbar::api {

// Which moves may be advised, in the requests that judge a person.
struct SkillSettings {
    std::optional<int> tucks;
    std::optional<int> delay;

    Flags flags();
    Skill over(const Skill& base) const {
        return {tucks.value_or(base.tuck_frames), delay.value_or(base.delay_frames)};
    }
};

}  // namespace longbar::api
