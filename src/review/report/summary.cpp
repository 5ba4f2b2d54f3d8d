#include "review/report/summary.hpp"

namespace longbar {

ReviewSummary::ReviewSummary(std::span<const GameReview> games) {
    for (const GameReview& game : games) add(game);
}

void ReviewSummary::add(const GameReview& game) {
    const std::string person = fmt::format("Player {}", game.player);
    add(game, game.fields == 1 ? person : person + " of " + (game.file.empty() ? game.origin : game.file));
}

void ReviewSummary::add(const GameReview& game, const std::string& person) {
    const std::size_t index = everyone_.games().size();
    everyone_.add(game, index);
    const auto [place, is_new] = by_name_.try_emplace(person, people_.size());
    if (is_new) people_.push_back({person});
    people_[place->second].summary.add(game, index);
    if (!game.rival) return;

    MatchSide side(game, index);
    const auto rival = awaiting_rival_.extract({game.file, game.origin, game.rival->player, game.rival->game});
    if (!rival) {
        awaiting_rival_.insert_or_assign({game.file, game.origin, game.player, game.game}, std::move(side));
    } else if (rival.mapped().player < side.player) {
        matches_.emplace_back(rival.mapped(), side);
    } else {
        matches_.emplace_back(side, rival.mapped());
    }
}

}  // namespace longbar
