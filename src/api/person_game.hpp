#pragma once

#include "api/players.hpp"
#include "people/person_game.hpp"

namespace longbar::api {

// One game by a simulated person. The game's settings give their hands; what is left out is as in Person.
struct PersonRequest {
    GameSettings game{.defaults = {.limits = Person{}.hands}};
    double unevenness = Person{}.unevenness;
    double judgement = Person{}.judgement;

    Flags flags();
};

Result<GameRecord> play_as_person(PersonRequest request, const Player& mind);

}  // namespace longbar::api
