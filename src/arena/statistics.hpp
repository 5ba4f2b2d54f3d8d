#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "arena/game.hpp"

namespace longbar {

struct Estimate {
    double mean = 0;
    double ci95 = 0;  // half the width of the 95% interval, by Student's t; 0 for fewer than two values
};

Estimate estimate(std::span<const double> values);

// The 97.5th percentile of Student's t.
double student_t95(std::int64_t degrees_of_freedom);

struct Summary {
    std::int64_t games = 0;
    std::int64_t pieces = 0;
    Estimate score;
    Estimate lines;
    double tetris_rate = 0;  // the share of all lines that tetrises cleared
    double maxout_rate = 0;
    double topout_rate = 0;
};

Summary summarize(std::span<const GameResult> games, RuleSet set);

// The share of the games that ended with at least so many points.
double goal_rate(std::span<const GameResult> games, std::int64_t goal);

// The mean of games[i] - baseline[i]. Shared pieces make its interval narrower than two separate ones suggest.
Estimate paired_difference(std::span<const GameResult> games, std::span<const GameResult> baseline,
                           std::int64_t GameResult::* measure);

inline double tetris_rate(std::int64_t tetrises, std::int64_t lines) {
    return lines == 0 ? 0 : 4 * static_cast<double>(tetrises) / static_cast<double>(lines);
}

inline double tetris_rate(const GameResult& game) { return tetris_rate(game.tetrises, game.lines - game.first_lines); }

}  // namespace longbar
