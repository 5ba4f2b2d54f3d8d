#include "practice/puzzles/solver.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace longbar {

namespace {

Standing after_try(Standing standing, int rating, bool solved, double now) {
    constexpr double kPuzzleDeviation = 100;  // its rating is an estimate
    constexpr double kSurest = 60;            // so that a rating keeps up with someone who improves
    const GlickoResult result{{static_cast<double>(rating), kPuzzleDeviation}, solved ? 1.0 : 0.0};
    Glicko glicko = after_results(after_rest(standing.glicko, now - standing.last), {&result, 1});
    glicko.deviation = std::max(glicko.deviation, kSurest);
    return {glicko, standing.tries + 1, standing.solved + (solved ? 1 : 0), now};
}

// A theme's own rating counts as far as it is known.
double rating_in(const Solver& solver, Theme theme) {
    const Glicko own = solver.themes[index_of(theme)].glicko;
    return std::lerp(own.rating, solver.overall.glicko.rating, own.deviation / Glicko::kUnknown);
}

Theme theme_to_work_on(const Solver& solver, std::span<const Habit> habits, Random& random) {
    constexpr double kForAllHabits = 4;  // shared out, beside 1 for each theme
    constexpr double kPointsForDouble = 200;
    PerTheme<double> odds;
    for (std::size_t index = 0; index < odds.size(); ++index) {
        const double behind = solver.overall.glicko.rating - rating_in(solver, static_cast<Theme>(index));
        odds[index] = 1 + std::clamp(behind / kPointsForDouble, 0.0, 2.0);
    }
    const auto themed = std::ranges::count_if(habits, [](Habit habit) { return theme_for(habit).has_value(); });
    for (const Habit habit : habits) {
        if (const auto theme = theme_for(habit)) odds[index_of(*theme)] += kForAllHabits / static_cast<double>(themed);
    }
    std::partial_sum(odds.begin(), odds.end(), odds.begin());
    return static_cast<Theme>(std::ranges::lower_bound(odds, random.uniform() * odds.back()) - odds.begin());
}

}  // namespace

Solver after_puzzle(Solver solver, Theme theme, int rating, bool solved, double now) {
    Standing& in_theme = solver.themes[index_of(theme)];
    if (in_theme.tries == 0) in_theme.glicko.rating = solver.overall.glicko.rating;
    in_theme = after_try(in_theme, rating, solved, now);
    solver.overall = after_try(solver.overall, rating, solved, now);
    return solver;
}

PuzzleWish wish_for(const Solver& solver, std::span<const Habit> habits, std::optional<Theme> only, Random& random) {
    // A little below the rating, so that about six in ten are solved.
    constexpr int kEasiestOffset = -170;
    constexpr int kHardestOffset = 50;
    const Theme theme = only ? *only : theme_to_work_on(solver, habits, random);
    return {theme, only.has_value(),
            static_cast<int>(rating_in(solver, theme)) + random.between(kEasiestOffset, kHardestOffset)};
}

}  // namespace longbar
