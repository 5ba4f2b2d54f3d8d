#include "arena/recorded_moves.hpp"

#include "nes/reach.hpp"

namespace longbar {

std::vector<Situation> situations_of(const GameRecord& record, const Rules& rules) {
    const bool charge_recorded = record.rules && record.rules->limits.das;
    std::vector<Situation> situations;
    situations.reserve(record.turns.size());
    const auto full = static_cast<std::uint8_t>(rules.timing().full_charge);
    std::uint8_t charge = full;
    for (std::size_t index = 0; index < record.turns.size(); ++index) {
        const Turn& turn = record.turns[index];
        Situation& situation = situations.emplace_back(situation_of(turn, rules));
        const bool followed = index + 1 < record.turns.size() && !record.turns[index + 1].after_gap;
        if (rules.preview && !situation.next && followed) situation.next = record.turns[index + 1].placement.piece();
        if (situation.reached_line_cap()) situation.rules.max_lines = kNoLineCap;
        situation.rules.preview = situation.next.has_value();
        if (!rules.limits.das) {
            situation.das_charge = 0;
        } else if (!charge_recorded) {
            situation.das_charge = charge;
            const auto move = move_to(situation, turn.placement);
            if (!move) situation.das_charge = full;
            charge = move && followed ? move->das_charge : full;
        }
    }
    return situations;
}

std::optional<Move> move_to(const Situation& situation, Placement placement) {
    for (const Move move : legal_moves(situation)) {
        if (move.placement == placement) return move;
    }
    return std::nullopt;
}

}  // namespace longbar
