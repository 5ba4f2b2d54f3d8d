#pragma once

#include <optional>
#include <vector>

#include "vision/frame.hpp"
#include "vision/rects.hpp"

namespace longbar {

inline constexpr int kLevelDigits = 2;
inline constexpr int kLinesDigits = 3;
inline constexpr int kScoreDigits = 6;  // some versions of the game add a seventh

// A row of equal tiles, each with a digit in its top left seven eighths.
struct NumberBox {
    Rect rect;
    int digits = 0;

    bool operator==(const NumberBox&) const = default;
};

// Each returns nothing unless every digit is legible.
std::optional<int> read_lines(const Frame& frame, NumberBox box);

// The first of six digits may run on to F, and a seventh is read where one appears.
std::optional<int> read_score(const Frame& frame, NumberBox box);

// As a hexadecimal number: see ShownCounters.
std::optional<int> read_level_digits(const Frame& frame, NumberBox box);

// Moves a box onto its digits from up to half a tile away. Returns nothing if there are none.
std::optional<NumberBox> fit_number(const Frame& frame, NumberBox guess);

// Every light number on a dark ground with as many digits as a counter has: 2, 3, 6 or 7.
std::vector<NumberBox> find_numbers(const Frame& frame);

}  // namespace longbar
