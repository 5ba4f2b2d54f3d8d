#include "vision/layout.hpp"

#include "tracking/cell_sets.hpp"
#include "vision/cells.hpp"
#include "vision/next_box.hpp"

namespace longbar {

namespace {

template <class Read>
Readings read_each(const Frame& frame, const std::vector<NumberBox>& boxes, Read read) {
    Readings readings;
    for (std::size_t i = 0; i < std::min(boxes.size(), readings.size()); ++i) readings[i] = read(frame, boxes[i]);
    return readings;
}

}  // namespace

FieldReading read_field(const Frame& frame, const FieldLayout& layout, bool with_panels) {
    const auto [lit, faint] = lit_cells(frame, layout.field);
    Board covered = layout.covered;
    for (int row = 0; row < kRows && middle_y(part_of_cell(layout.field, row, 0)) < 0; ++row) {  // above the picture
        for (Column& column : covered.columns) column |= row_bit(row);
    }
    FieldReading reading{.lit = without(lit, covered), .covered = covered, .faint = faint};
    if (!with_panels) return reading;
    if (layout.next) reading.next = read_next(frame, *layout.next);
    reading.counters = {read_each(frame, layout.level, read_level_digits), read_each(frame, layout.lines, read_lines),
                        read_each(frame, layout.score, read_score)};
    return reading;
}

Status check_layout_fits(std::span<const FieldLayout> layouts, const Frame& frame) {
    for (const FieldLayout& layout : layouts) {
        if (shared_area(layout.field, frame.bounds()) > 0.9F * area_of(layout.field)) continue;
        return fail("field {} of the layout lies outside its picture of {}x{}", &layout - layouts.data() + 1,
                    frame.width(), frame.height());
    }
    return {};
}

}  // namespace longbar
