#pragma once

#include <algorithm>

#include "arena/game.hpp"
#include "host/shipped_players.hpp"
#include "nes/reach.hpp"
#include "review/judge/review.hpp"

namespace longbar {

inline std::unique_ptr<Player> shipped(const std::string& name) {
    return load_player(name, {.search_nodes = 300}).value();
}

// The drop that covers most empty cells.
inline Move most_holes(const Situation& situation) {
    const auto holes_after = [&](Move move) {
        Board board = situation.board;
        board.lock(move.placement);
        int holes = 0;
        for (const Column column : board.columns) holes += std::popcount(holes_of(column));
        return holes;
    };
    return std::ranges::max(legal_moves(situation), {}, holes_after);
}

inline GameRecord played(const Player& player, const Rules& rules, int pieces, std::optional<int> blunder_at = {}) {
    GameRecord record{.origin = "a game", .rules = rules};
    PlacementGame game(rules, Random(5));
    for (int piece = 0; piece < pieces; ++piece) {
        record.turns.push_back(piece == blunder_at ? game.play(most_holes(game.situation())) : *game.step(player));
    }
    return record;
}

inline GameReview reviewed(const GameRecord& record, const Player& judge) {
    Executor serial;
    return review_game(record, judge, settle_limits(record, base_rules(record)), serial);
}

}  // namespace longbar
