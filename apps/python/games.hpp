#pragma once

#include "api/play.hpp"
#include "binding.hpp"

namespace longbar::python {

// What the settings of a game or an environment come to.
struct GameSetup {
    Rules rules;
    GameStart start;
    std::uint64_t seed = 1;

    // Refuses those that mean nothing to an agent that chooses for itself.
    static GameSetup of(const Settings& settings);
};

Array<std::uint8_t> draw(const Scene& scene);
Scene scene_of(const PlacementGame& game);

}  // namespace longbar::python
