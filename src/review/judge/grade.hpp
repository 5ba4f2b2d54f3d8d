#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string_view>

// Grades follow a move's weight; see Cost.
namespace longbar {

enum class Grade : std::uint8_t { Best, Good, Inaccuracy, Mistake, Blunder };

inline constexpr std::array kGrades{Grade::Best, Grade::Good, Grade::Inaccuracy, Grade::Mistake, Grade::Blunder};

// From this weight a move is flagged: it is an inaccuracy or worse.
inline constexpr double kFlagWeight = 0.1;

constexpr std::string_view name_of(Grade grade) {
    constexpr std::array<std::string_view, kGrades.size()> kNames{"best", "good", "inaccuracy", "mistake", "blunder"};
    return kNames[static_cast<int>(grade)];
}

inline Grade grade_of(double weight) {
    constexpr std::array kFloors{0.01, kFlagWeight, 0.3, 1.0};
    return kGrades[std::ranges::upper_bound(kFloors, weight) - kFloors.begin()];
}

// It halves with each tenth of weight. So one disaster costs a game's mean no more than one move's share.
inline double accuracy_of(double weight) { return std::exp2(-weight / kFlagWeight); }

// Figures are kept as JSON shows them, so that a stored review sums up to the same.
inline double rounded(double value) { return std::round(value * 1e4) / 1e4; }

}  // namespace longbar
