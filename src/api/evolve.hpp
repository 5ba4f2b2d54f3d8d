#pragma once

#include "api/json_fwd.hpp"
#include "api/players.hpp"
#include "evolve/evolution.hpp"

namespace longbar::api {

// The weights of a linear player, by evolution.
struct EvolveRequest {
    GameSettings game;  // its player, if it names one, is where to start
    std::string method = "ga";
    std::string features;
    std::optional<double> seconds;
    std::optional<std::int64_t> generations;
    std::optional<std::int64_t> pieces;
    std::optional<int> population;
    std::optional<int> train_height;
    std::string mix;
    bool real_games = false;

    Flags flags();
};

Result<Evolution> start_evolution(EvolveRequest request, Context& context);

// Goes on until a limit of the request is reached or the run is stopped. `save` is called now and then, and at the end.
Status evolve(const EvolveRequest& request, Evolution& evolution, LongRun& run, const std::function<Status()>& save);

// The latest generation, of which there must be one, and the player so far.
Json json_of(const Evolution& evolution);

}  // namespace longbar::api
