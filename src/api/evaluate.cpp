#include "api/evaluate.hpp"

#include "core/text.hpp"
#include "players/linear/kernels.hpp"

namespace longbar::api {

Flags EvaluateRequest::flags() {
    return {
        {"--features", &features, "Sets or single features, split by commas"},
        {"--height", &height, "Rows of the board", Range{kMinHeight, kMaxTeamHeight}},
        {"--pieces", &pieces, "For each player, who starts afresh after each death", Range{2, 1e6}},
        {"--mix", &mix, "Letters to draw the pieces from"},
        seed_flag(seed),
    };
}

Result<std::vector<Term>> terms_of(std::span<const int> features, const Genes& weights) {
    constexpr Range kWeightRange{-1e12, 1e12};
    if (weights.size() != features.size()) {
        return fail("a player has {}; expected {}, one for each feature", counted(std::ssize(weights), "weight"),
                    features.size());
    }
    std::vector<Term> terms;
    for (std::size_t index = 0; index < weights.size(); ++index) {
        LONGBAR_CHECK(check_range("a weight", weights[index], kWeightRange));
        terms.push_back({features[index], weights[index]});
    }
    return terms;
}

Result<std::vector<Performance>> evaluate(EvaluateRequest request, std::span<const Genes> weights, Context& context) {
    LONGBAR_CHECK(check_values(request.flags()));
    LONGBAR_TRY(features, parse_features(request.features));
    LONGBAR_TRY(mix, parse_mix(request.mix));
    std::vector<std::vector<Term>> players;
    for (const Genes& row : weights) {
        LONGBAR_TRY(terms, terms_of(features, row));
        players.push_back(std::move(terms));
    }
    Cluster alone;
    auto result = hold_trial({request.height, mix, {}, request.pieces / 2, request.seed}, players, alone, context);
    if (!result) return fail("stopped");
    return std::move(result->performances);
}

}  // namespace longbar::api
