#pragma once

#include <optional>
#include <span>

#include "tracking/games/stretch.hpp"

// The placements fix every rise of the lines, the level and the score. So the readings only have to tell where each
// counter started, and one that does not rise as it must is something else, or misread. What is in doubt stays blank.
namespace longbar {

// Fills in the counters of one game's stretches, and returns its final score.
std::optional<std::int64_t> settle_counters(std::span<Stretch> game);

// The level behind one reading of its display. From level 30 the original's is garbled, and the lines decide.
std::optional<int> level_shown_as(int digits, std::optional<int> lines);

// The parts of settle_counters. Levels need the lines, and scores need both.
void settle_lines(std::span<Stretch> game);
void settle_levels(std::span<Stretch> game);
std::optional<std::int64_t> settle_scores(std::span<Stretch> game);

// How well the level display and the points paid agree with a stretch's lines, from the best start level.
double level_support(const Stretch& stretch);

// From one score as it is shown to a later one, past a wrap of the display if need be.
std::int64_t score_rise(std::int64_t from, std::int64_t to);

// The same for lines, where a fall is no wrap unless it is a large one.
std::int64_t lines_rise(std::int64_t from, std::int64_t to);

inline std::optional<int> likeliest(const Readings& readings) {
    return readings[0] ? readings[0] : readings[1] ? readings[1] : readings[2];
}

inline constexpr std::array<double, kReadingsPerCounter> kSlotWeights{1, 0.85, 0.75};
inline constexpr int kMaxPushDownPoints = 25;

}  // namespace longbar
