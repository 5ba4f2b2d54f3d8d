#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/result.hpp"
#include "tracking/field_reading.hpp"
#include "vision/digits.hpp"

namespace longbar {

// Where one player's game is in a picture. Each counter has its candidates, the likeliest first.
struct FieldLayout {
    Rect field;
    std::optional<Rect> next;
    std::vector<NumberBox> level;
    std::vector<NumberBox> lines;
    std::vector<NumberBox> score;
    Board covered;  // by something that is drawn inside the field

    bool operator==(const FieldLayout&) const = default;
};

// The caller sets the moment. The panels cost more than the cells and change less, so they can be left out.
FieldReading read_field(const Frame& frame, const FieldLayout& layout, bool with_panels = true);

inline constexpr int kLayoutVersion = 1;
inline constexpr std::size_t kMaxLayoutBytes = 1 << 16;
inline constexpr std::size_t kMaxFields = 16;

// JSON; docs/formats.md has an example.
Result<std::vector<FieldLayout>> parse_layout(std::string_view bytes);
std::string format_layout(std::span<const FieldLayout> layouts);

Status check_layout_fits(std::span<const FieldLayout> layouts, const Frame& frame);

}  // namespace longbar
