#include "review/report/usual_habits.hpp"

#include <algorithm>
#include <cmath>

namespace longbar {

namespace {

struct Usual {
    double strength;
    std::array<double, kHabits.size()> shares;
};

// Of simulated people, by `coach habits 120 1`.
constexpr std::array<Usual, 2> kUsual{{
    {269328,
     {0.107, 0.088, 0.197, 0.015, 0.068, 0.034, 0.034, 0.002, 0.008, 0.070, 0.119, 0.028, 0.010, 0.069, 0.009, 0.113,
      0.011, 0.018}},
    {779786,
     {0.088, 0.054, 0.087, 0.005, 0.037, 0.038, 0.122, 0.009, 0.009, 0.075, 0.118, 0.031, 0.015, 0.076, 0.023, 0.190,
      0.015, 0.006}},
}};

}  // namespace

double usual_share(Habit habit, double strength) {
    const auto& [weak, strong] = kUsual;
    const double between = std::clamp((strength - weak.strength) / (strong.strength - weak.strength), 0.0, 1.0);
    return std::lerp(weak.shares[static_cast<int>(habit)], strong.shares[static_cast<int>(habit)], between);
}

}  // namespace longbar
