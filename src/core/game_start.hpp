#pragma once

#include <cstdint>
#include <optional>

#include "core/piece_source.hpp"
#include "core/situation.hpp"

namespace longbar {

// Where a game begins, if not on an empty board with the seed's pieces.
struct GameStart {
    Board board;
    std::int64_t lines = 0;      // the level follows from them and the rules' start level
    std::optional<Piece> piece;  // these take the places of the first two pieces
    std::optional<Piece> next;
    std::optional<GymSeed> gym_seed;
    std::int64_t score = 0;

    // Such a game has no wait before its first piece falls, and a hand that holds keys is fully charged.
    bool is_under_way() const { return lines > 0 || board != Board{}; }

    int level(const Rules& rules) const {
        return rules.set == RuleSet::Research ? rules.start_level : level_at(rules.start_level, lines);
    }

    bool operator==(const GameStart&) const = default;
};

}  // namespace longbar
