#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string_view>

// A severity is a loss in tetrises at the move's level, so that it means the same at every level.
namespace longbar {

enum class Grade : std::uint8_t { Best, Good, Inaccuracy, Mistake, Blunder };

inline constexpr std::array kGrades{Grade::Best, Grade::Good, Grade::Inaccuracy, Grade::Mistake, Grade::Blunder};

// From this severity a move is flagged: it is an inaccuracy or worse.
inline constexpr double kFlagSeverity = 0.1;

constexpr std::string_view name_of(Grade grade) {
    constexpr std::array<std::string_view, kGrades.size()> kNames{"best", "good", "inaccuracy", "mistake", "blunder"};
    return kNames[static_cast<int>(grade)];
}

inline Grade grade_of(double severity) {
    constexpr std::array kFloors{0.01, kFlagSeverity, 0.3, 1.0};
    return kGrades[std::ranges::upper_bound(kFloors, severity) - kFloors.begin()];
}

// It halves with each tenth of a tetris. So one disaster costs a game's mean no more than one move's share.
inline double accuracy_of(double severity) { return std::exp2(-severity / kFlagSeverity); }

// Figures are kept as JSON shows them, so that a stored review sums up to the same.
inline double rounded(double value) { return std::round(value * 1e4) / 1e4; }

}  // namespace longbar
