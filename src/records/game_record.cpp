#include "records/game_record.hpp"

#include "records/game_mode.hpp"

namespace longbar {

Turn turn_of(const Situation& situation, Placement placement, std::int64_t score, std::int64_t frame) {
    return {.board = situation.board,
            .placement = placement,
            .next = situation.next,
            .level = situation.level,
            .lines = situation.lines,
            .score = score,
            .das_charge = situation.das_charge,
            .frame = frame};
}

Situation situation_of(const Turn& turn, const Rules& rules) {
    return {.board = turn.board,
            .piece = turn.placement.piece(),
            .next = rules.preview ? turn.next : std::nullopt,
            .level = turn.level.value_or(rules.start_level),
            .lines = turn.lines.value_or(0),
            .das_charge = turn.das_charge,
            .rules = rules,
            .score = turn.score.value_or(0)};
}

RecordSummary summary_of(const GameRecord& record) {
    const Rules rules = record.rules.value_or(Rules{});
    RecordSummary summary{.placements = std::ssize(record.turns)};
    for (const Turn& turn : record.turns) {
        Situation situation = situation_of(turn, rules);
        situation.board = with_floor_broken(turn.board);
        const Clear clear = play_move(situation, {turn.placement});
        summary.gaps += turn.after_gap ? 1 : 0;
        summary.level = turn.level ? std::optional(situation.level) : std::nullopt;
        summary.lines = turn.lines ? std::optional(situation.lines) : std::nullopt;
        summary.score = turn.score ? std::optional(*turn.score + clear.points) : std::nullopt;
    }
    if (record.final_score) summary.score = record.final_score;
    return summary;
}

std::size_t turn_count(std::span<const GameRecord> records) {
    std::size_t count = 0;
    for (const GameRecord& record : records) count += record.turns.size();
    return count;
}

}  // namespace longbar
