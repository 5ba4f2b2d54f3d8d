#include "people/judgement.hpp"

#include <algorithm>
#include <vector>

#include "core/drops.hpp"
#include "people/stack_shape.hpp"

namespace longbar {

double yardstick(const Player& judge, std::span<const Rating> ratings, int level) {
    std::vector<Rating> ranked(ratings.begin(), ratings.end());
    std::ranges::sort(ranked, std::greater{});
    const double best = judge.shown(ranked.front());
    const double to_middle = best - judge.shown(ranked[ranked.size() / 2]);
    if (!judge.rates_in_points()) return to_middle;
    const double tetris = clear_points(4, level);
    const double at_stake = std::max(best - judge.shown(ranked.back()), best / 10);
    return std::max({to_middle / 4, std::min(tetris, at_stake), tetris / 8});
}

// These figures, and the square in `appeal`, are the likeliest for three recorded games of strong players.
double looks_of(const Board& board, Placement placement) {
    constexpr double kCovering = 0.08;
    constexpr double kTuck = 0.5;
    Board after = board;
    after.lock(placement);
    if (covered_cells(after) > covered_cells(board)) return kCovering;
    return is_straight_drop(board, placement) ? 1 : kTuck;
}

double appeal(double weight, double looks, double judgement) {
    const double root = weight > 0 ? judgement / (judgement + weight / 2) : 1;
    return root * root * looks;
}

}  // namespace longbar
