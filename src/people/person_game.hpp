#pragma once

#include "arena/live_game.hpp"
#include "people/person.hpp"

namespace longbar {

struct PersonGame {
    GameRecord record;  // with paths, and like a recording without rules
    GameResult result;
    std::vector<Placement> meant;  // for each turn. It was a misdrop where that is not the placement
};

// A simulated person's whole game, under NES rules. The setup's `player` is their mind. Their luck comes from
// the setup's seed, like the pieces, unless they have a seed of their own.
PersonGame play_as(const Person& person, LiveSetup setup, std::optional<std::uint64_t> own_seed = {});

}  // namespace longbar
