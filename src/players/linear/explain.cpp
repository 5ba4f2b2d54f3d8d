#include "players/linear/explain.hpp"

#include <algorithm>

#include "players/linear/linear_player.hpp"

namespace longbar {

Explanation explain(const Player& player, const Situation& situation, Move move, Rating rating) {
    const PerFeature<int> counts = count_features(situation.board, move.placement, situation.rules.height);
    std::vector<int> listed = *parse_features("article dellacherie dt max_height");
    Explanation explanation;
    if (const LinearPlayer* linear = as_linear(player)) {
        for (const Term& term : linear->weights().terms) {
            const Rating part = Rating{counts[term.feature]} * linear->whole_weights().of[term.feature];
            explanation.terms.emplace_back(all_features()[term.feature].name, player.shown(part));
            rating -= part;
            if (std::ranges::count(listed, term.feature) == 0) listed.push_back(term.feature);
        }
        if (rating != 0) explanation.terms.emplace_back(kNextPieceTerm, player.shown(rating));
    }
    std::ranges::sort(listed);
    for (const int index : listed) {
        const Feature& feature = all_features()[index];
        explanation.features.emplace_back(feature.name, static_cast<double>(counts[index]) / feature.parts);
    }
    return explanation;
}

}  // namespace longbar
