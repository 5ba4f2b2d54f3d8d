#pragma once

#include <cmath>
#include <optional>

#include "players/player.hpp"

namespace longbar {

// A player in another language rates in real numbers, which are kept to about a millionth.
inline constexpr double kOutsideRatingUnit = 1 << 20;
inline constexpr double kMaxOutsideRating = 1e9;

// Minus infinity stands for a move that is never to be made. Nothing for any other number out of range.
inline std::optional<Rating> outside_rating(double number) {
    if (std::isinf(number) && number < 0) return -(Rating{1} << 50);
    if (!(std::abs(number) <= kMaxOutsideRating)) return std::nullopt;
    return std::llround(number * kOutsideRatingUnit);
}

inline constexpr std::string_view kExpectedOutsideRating = "expected a number within ±1e9, or -inf";

class OutsidePlayer : public Player {
public:
    double shown(Rating rating) const override { return static_cast<double>(rating) / kOutsideRatingUnit; }
};

}  // namespace longbar
