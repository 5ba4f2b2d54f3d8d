#include "review/judge/judge.hpp"

#include <algorithm>
#include <cmath>

#include "players/value/champion.hpp"

namespace longbar {

// With 20,000 nodes, seldom more than 0.045. Without the next piece, the nodes are shared among all seven.
double DeepJudge::doubt(const Situation& situation) const {
    if (twins_.empty()) return 0;
    const double nodes_each = std::max(most_nodes_, 1) / (situation.next ? 1.0 : kPieceCount);
    return std::min(0.045 * std::sqrt(20'000 / nodes_each), 0.1);
}

std::unique_ptr<Player> as_judge(std::unique_ptr<Player> player, std::optional<int> search_nodes) {
    constexpr int kUsualNodes = 2'000;
    constexpr int kMostTwinNodes = 200'000;  // enough that no second opinion is needed
    const auto* champion = dynamic_cast<const Champion*>(player.get());
    if (champion == nullptr) return player;
    const auto with_nodes = [&](int nodes) { return std::make_unique<Champion>(champion->varied(nodes, {})); };
    auto judge = std::make_unique<DeepJudge>(std::move(player), with_nodes(0));
    const int nodes = search_nodes.value_or(kUsualNodes);
    if (nodes >= kMostTwinNodes) return judge;
    // Under DAS the player's own search is shallower than usual, and a usual one clears most of its doubts cheaply.
    for (const int twin_nodes : {nodes, std::min(10 * nodes, kMostTwinNodes)}) {
        if (twin_nodes != search_nodes) judge->add_twin(with_nodes(twin_nodes), twin_nodes);
    }
    return judge;
}

const Player& at_a_glance(const Player& judge) {
    const auto* deep = dynamic_cast<const DeepJudge*>(&judge);
    return *(deep != nullptr ? &deep->glance() : &judge);
}

}  // namespace longbar
