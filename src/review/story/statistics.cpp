#include "review/story/statistics.hpp"

#include <algorithm>

namespace longbar {

namespace {

constexpr int kTransitionLevel = 19;

std::string_view phase_of(int level) {
    return level < kTransitionLevel ? "to 18" : level < kKillscreenLevel ? "19-28" : "29+";
}

}  // namespace

std::int64_t pace_of(const Situation& now, std::int64_t base_points, std::int64_t cleared_lines) {
    constexpr int kMostLines = 300;  // from the start of any game to level 29
    std::int64_t levels = 0;         // summed over the lines to come
    int level = now.level;
    for (std::int64_t line = now.lines; level < kKillscreenLevel && line < now.lines + kMostLines; ++line) {
        level = level_after(level, line, 1);
        levels += level + 1;
    }
    return now.score + levels * base_points / std::max<std::int64_t>(cleared_lines, 1);
}

void Clears::add(Clear clear) {
    lines += clear.rows;
    points += clear.points;
    base_points += clear_points(std::min(clear.rows, 4), 0);
    if (clear.rows == 4) ++tetrises;
}

std::optional<std::int64_t> Clears::pace(const Situation& now) const {
    return lines > 0 ? std::optional(pace_of(now, base_points, lines)) : std::nullopt;
}

void GameStatistics::add(Situation situation, Placement placement) {
    if (phases_.empty()) clip_ = situation.lines > 0 || situation.score > 0 || situation.board != Board{};
    const int level = situation.level;
    const std::int64_t score = situation.score;
    if (phases_.empty() || phases_.back().label != phase_of(level)) phases_.push_back({std::string(phase_of(level))});
    const Clear clear = play_move(situation, {placement});
    score_ = situation.score = score + clear.points;
    all_.add(clear);
    phases_.back().clears.add(clear);
    if (!knows_score_ || situation.rules.set == RuleSet::Research) return;
    if (level < kTransitionLevel && situation.level >= kTransitionLevel) transition_score_ = score_;
    if (level < kKillscreenLevel && clear.rows > 0) pace_ = all_.pace(situation);
    if (level < kKillscreenLevel) phases_.back().pace = pace_;
}

}  // namespace longbar
