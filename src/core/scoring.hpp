#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/timing.hpp"

namespace longbar {

// `level` is the level after the clear.
constexpr int clear_points(int rows, int level) { return std::array{0, 40, 100, 300, 1200}[rows] * (level + 1); }

// The NES compares the level with the line count's hundreds and tens read as one hexadecimal byte, every tenth line.
// That gives the late first level-up of high starts, and needs no memory of the start level.
constexpr int level_after(int level, std::int64_t lines, int cleared_rows) {
    const std::int64_t tens = (lines + cleared_rows) / 10;
    if (tens == lines / 10) return level;
    const std::int64_t threshold = 16 * (tens / 10) + tens % 10;
    return ((level - threshold) & 0x80) != 0 ? (level + 1) & 0xFF : level;
}
static_assert(level_after(18, 119, 1) == 18 && level_after(18, 129, 1) == 19);

// The level that a game has at a line count.
constexpr int level_at(int start_level, std::int64_t lines) {
    int level = start_level;
    for (std::int64_t done = 0; done + 10 <= lines; done += 10) level = level_after(level, done, 10);
    return level;
}

// A piece falls `rows` rows every `frames` frames.
struct Gravity {
    int frames = 1;
    int rows = 1;
    bool operator==(const Gravity&) const = default;
};

constexpr Gravity gravity_at(int level, std::optional<int> killscreen = {}, Region region = Region::Ntsc) {
    if (killscreen && level >= *killscreen) return {1, 2};
    const auto& frames = timing_of(region).frames_per_row;
    return {frames[std::min<std::size_t>(level, frames.size() - 1)], 1};
}

}  // namespace longbar
