#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/board.hpp"
#include "core/result.hpp"
#include "vision/panels/numbers.hpp"

namespace longbar {

inline constexpr std::array kCounters{Counter::Level, Counter::Lines, Counter::Score};

// Where one player's game is in a picture. Each counter has its candidates, the likeliest first.
struct FieldLayout {
    Rect field;
    std::optional<Rect> next;
    std::array<std::vector<NumberBox>, kCounters.size()> counters;
    Board covered;  // by a panel inside the field
    Warp warp;      // from the rectangles above to the picture, if that is filmed or mirrored

    std::vector<NumberBox>& boxes(Counter counter) { return counters[static_cast<int>(counter)]; }
    const std::vector<NumberBox>& boxes(Counter counter) const { return counters[static_cast<int>(counter)]; }
    std::optional<NumberBox> sure_box(Counter counter) const {
        return !boxes(counter).empty() && boxes(counter)[0].sure ? std::optional(boxes(counter)[0]) : std::nullopt;
    }

    // The upright rectangle that the field takes up in the picture.
    Rect outline() const { return bounds_of(warp(field)); }

    bool operator==(const FieldLayout&) const = default;
};

// Version 2 adds a field's `corners`, and is written only where a field needs them.
inline constexpr int kLayoutVersion = 2;
inline constexpr std::size_t kMaxLayoutBytes = 1 << 16;
inline constexpr std::size_t kMaxFields = 16;

// JSON; docs/formats.md has an example.
Result<std::vector<FieldLayout>> parse_layout(std::string_view bytes);
std::string format_layout(std::span<const FieldLayout> layouts);

Status check_layout_fits(std::span<const FieldLayout> layouts, const Frame& frame);

}  // namespace longbar
