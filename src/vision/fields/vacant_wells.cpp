#include "vision/fields/vacant_wells.hpp"

#include <algorithm>
#include <array>

#include "tracking/cell_sets.hpp"
#include "vision/geometry/rects.hpp"

namespace longbar {

namespace {

constexpr int kNoPlace = -1;
constexpr float kBright = 25;  // luma over that of the darker cells

Board bright_cells(const FlatFrame& screen, Rect field) {
    std::array<float, kCells> lumas;
    screen.luma(field, kColumns, lumas);
    std::array sorted = lumas;
    std::ranges::nth_element(sorted, sorted.begin() + kCells / 4);
    Board bright;
    for (int cell = 0; cell < kCells; ++cell) {
        if (lumas[cell] > sorted[kCells / 4] + kBright) add_cell(bright, cell);
    }
    return bright;
}

}  // namespace

FieldView view_of_vacant(const Well& well, std::span<const TimedFrame> frames) {
    const Rect picture = frames.back().frame.bounds();
    const Rect outline = bounds_of(well.inside);
    FieldView view{.id = kNoPlace,
                   .x = middle_x(outline) / picture.width,
                   .y = middle_y(outline) / picture.height,
                   .in_play = false,
                   .vacant = true};
    const Rect field{0, 0, kColumns, kRows};
    const Warp warp = Warp::between(field, well.inside);
    for (const auto& [frame, moment] : frames) view.readings.push_back({moment, bright_cells({frame, warp}, field)});
    return view;
}

}  // namespace longbar
