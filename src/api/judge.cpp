#include "api/judge.hpp"

namespace longbar::api {

Flags SkillSettings::flags() {
    return {{"--tucks", &tucks, "Advise only tucks and spins that allow so many frames for their input; 0 is any",
             Range{0, kMaxReactionFrames}},
            {"--delay", &delay, "Advise only moves that allow so many frames before the first tap",
             Range{0, kMaxReactionFrames}}};
}

}  // namespace longbar::api
