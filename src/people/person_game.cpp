#include "people/person_game.hpp"

#include "people/simulated_person.hpp"

namespace longbar {

PersonGame play_as(const Person& person, LiveSetup setup, std::optional<std::uint64_t> own_seed) {
    SimulatedPerson player(person, *std::exchange(setup.player, nullptr), setup.rules, own_seed.value_or(setup.seed));
    PersonGame played{{.origin = "a simulated person",
                       .frame_seconds = setup.rules.timing().frame_seconds(),
                       .pal = setup.rules.region == Region::Pal}};
    setup.pad = std::ref(player);
    setup.hooks.on_turn = [&, on_turn = std::move(setup.hooks.on_turn)](const Turn& turn) {
        played.record.turns.push_back(turn);
        played.meant.push_back(player.meant().value_or(turn.placement));
        if (on_turn) on_turn(turn);
    };
    const std::unique_ptr<LiveGame> game = std::move(*start_live_game(setup));
    while (!game->result().over()) game->step(0);
    played.result = game->result();
    played.record.final_score = played.result.score;
    return played;
}

}  // namespace longbar
