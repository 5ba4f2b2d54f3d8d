#pragma once

#include "api/flags.hpp"
#include "evolve/trial.hpp"

namespace longbar::api {

// Many linear players on the same pieces, as a generation of `evolve` is judged: for an optimiser of the user's own.
struct EvaluateRequest {
    std::string features = "dt";
    int height = 10;
    std::int64_t pieces = 10'000;
    std::string mix{kPieceLetters};
    std::uint64_t seed = 1;

    Flags flags();
};

// Each row of `weights` is a player.
Result<std::vector<Performance>> evaluate(EvaluateRequest request, std::span<const Genes> weights, Context& context);

// A weight for each feature, checked.
Result<std::vector<Term>> terms_of(std::span<const int> features, const Genes& weights);

}  // namespace longbar::api
