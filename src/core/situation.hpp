#pragma once

#include <cstdint>
#include <optional>

#include "core/board.hpp"
#include "core/move.hpp"
#include "core/rules.hpp"
#include "core/scoring.hpp"

namespace longbar {

// What a person at the console could know when a piece appears. It holds no generator, so no player sees the future.
struct Situation {
    Board board;
    Piece piece = Piece::T;
    std::optional<Piece> next;  // absent while the rules or the reaction time hide it
    int level = 0;
    std::int64_t lines = 0;
    std::uint8_t das_charge = 0;
    Rules rules;
    std::int64_t score = 0;

    Gravity gravity() const { return gravity_at(level, rules.killscreen, rules.region); }
    bool reached_line_cap() const { return lines >= rules.max_lines; }

    bool operator==(const Situation&) const = default;
};

inline Situation first_situation(const Rules& rules) { return {.level = rules.start_level, .rules = rules}; }

struct Clear {
    int rows = 0;
    int points = 0;
};

// Locks a piece and clears rows as the rule set does; returns how many count.
int lock_piece(Board& board, Placement placement, RuleSet set);

// Brings the board, the counters and the charge up to date. The caller then deals the pieces.
Clear play_move(Situation& situation, Move move);

}  // namespace longbar
