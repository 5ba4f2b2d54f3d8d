#include "arena/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace longbar {

double student_t95(std::int64_t degrees_of_freedom) {
    constexpr std::array kFew{12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262};
    if (degrees_of_freedom <= std::ssize(kFew)) return kFew[std::max<std::int64_t>(degrees_of_freedom, 1) - 1];
    const double inverse = 1 / static_cast<double>(degrees_of_freedom);
    return 1.95996 + inverse * (2.37227 + inverse * (2.82250 + inverse * 2.55585));  // Fisher's expansion
}

Estimate estimate(std::span<const double> values) {
    if (values.empty()) return {};
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    if (values.size() == 1) return {mean, 0};
    double squares = 0;
    for (const double value : values) squares += (value - mean) * (value - mean);
    return {mean, student_t95(std::ssize(values) - 1) * std::sqrt(squares / (count - 1) / count)};
}

Summary summarize(std::span<const GameResult> games, RuleSet set) {
    Summary summary{.games = std::ssize(games)};
    if (games.empty()) return summary;
    std::vector<double> scores;
    std::vector<double> lines;
    GameResult total;
    for (const GameResult& game : games) {
        scores.push_back(static_cast<double>(game.score));
        lines.push_back(static_cast<double>(game.lines));
        total.lines += game.lines - game.first_lines;
        total.tetrises += game.tetrises;
        summary.pieces += game.pieces;
        if (game.maxout(set)) ++summary.maxout_rate;
        if (game.ending == Ending::TopOut) ++summary.topout_rate;
    }
    summary.score = estimate(scores);
    summary.lines = estimate(lines);
    summary.tetris_rate = tetris_rate(total.tetrises, total.lines);
    summary.maxout_rate /= static_cast<double>(games.size());
    summary.topout_rate /= static_cast<double>(games.size());
    return summary;
}

double goal_rate(std::span<const GameResult> games, std::int64_t goal) {
    const auto reached = std::ranges::count_if(games, [&](const GameResult& game) { return game.score >= goal; });
    return games.empty() ? 0 : static_cast<double>(reached) / static_cast<double>(games.size());
}

Estimate paired_difference(std::span<const GameResult> games, std::span<const GameResult> baseline,
                           std::int64_t GameResult::* measure) {
    std::vector<double> differences;
    for (std::size_t game = 0; game < std::min(games.size(), baseline.size()); ++game) {
        differences.push_back(static_cast<double>(games[game].*measure - baseline[game].*measure));
    }
    return estimate(differences);
}

}  // namespace longbar
