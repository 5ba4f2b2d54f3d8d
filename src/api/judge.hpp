#pragma once

#include "api/game_settings.hpp"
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

// As open_player and load_one_player. A player that rates in points also gets a twin with ten times its search.
Result<NamedPlayer> open_judge(std::string name, std::string_view file_bytes, const PlayerOptions& options = {});
Result<NamedPlayer> load_judge(const GameSettings& game, Context& context);

}  // namespace longbar::api
