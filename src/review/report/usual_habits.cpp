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
    {276008,
     {0.154, 0.080, 0.177, 0.014, 0.050, 0.015, 0.044, 0.007, 0.010, 0.071, 0.093, 0.023, 0.009, 0.078, 0.031, 0.119,
      0.009, 0.017}},
    {832342,
     {0.087, 0.025, 0.099, 0.002, 0.054, 0.020, 0.102, 0.017, 0.010, 0.087, 0.114, 0.031, 0.011, 0.108, 0.056, 0.156,
      0.017, 0.003}},
}};

}  // namespace

double usual_share(Habit habit, double strength) {
    const auto& [weak, strong] = kUsual;
    const double between = std::clamp((strength - weak.strength) / (strong.strength - weak.strength), 0.0, 1.0);
    return std::lerp(weak.shares[static_cast<int>(habit)], strong.shares[static_cast<int>(habit)], between);
}

}  // namespace longbar
