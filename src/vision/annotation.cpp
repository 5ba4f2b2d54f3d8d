#include "vision/annotation.hpp"

#include <algorithm>

#include "draw/lettering.hpp"
#include "tracking/cell_sets.hpp"
#include "vision/geometry/rects.hpp"

namespace longbar {

namespace {

// A small frame is enlarged, so that the marks can be seen.
constexpr float kLeastRows = 720;
constexpr float kMostColumns = 1920;

constexpr Rgb kOutline{255, 0, 255};
constexpr Rgb kPanelOutline{255, 210, 0};
constexpr Rgb kDot{0, 255, 80};

void draw_outline(Picture& picture, const Quad& quad, Rgb colour, float thickness) {
    for (std::size_t side = 0; side < quad.size(); ++side) {
        const Point step = quad[(side + 1) % quad.size()] - quad[side];
        const int dots = static_cast<int>(std::min(length_of(step), 2 * kMostColumns)) + 1;
        for (int dot = 0; dot < dots; ++dot) {
            const Point at = quad[side] + step * (static_cast<float>(dot) / dots);
            picture.fill(Rect{at.x, at.y, 0, 0}.grown(thickness / 2), colour);
        }
    }
}

void write_readings(Picture& picture, const StillField& field, Rect place) {
    const auto shown = [](std::optional<int> number) { return number ? std::to_string(*number) : "?"; };
    const float size = std::clamp(place.width / 14, 8.0F, 20.0F);
    float y = place.y + place.height / 5;
    for (const std::string& line :
         {std::string(field.board ? "" : "CURTAIN"), fmt::format("NEXT {}", field.next ? letter_of(*field.next) : '?'),
          "LEVEL " + shown(field.level), "LINES " + shown(field.lines), "SCORE " + shown(field.score)}) {
        picture.fill({place.x + 2, y - 2, size * line.size(), size + 3}, {});
        draw_text(picture, line, place.x + 3, y, size, kPanelOutline);
        y += size + 3;
    }
}

}  // namespace

Picture annotated(const Frame& frame, std::span<const StillField> fields) {
    const float scale =
        std::min(std::max(kLeastRows / frame.bounds().height, 1.0F), kMostColumns / frame.bounds().width);
    Picture picture = FlatFrame{frame}.picture(std::max(static_cast<int>(scale * frame.bounds().width), 1),
                                               std::max(static_cast<int>(scale * frame.bounds().height), 1));
    for (const StillField& field : fields) {
        const FieldLayout& layout = field.layout;
        const Warp warp = Warp{{scale, 0, 0, 0, scale, 0, 0, 0, 1}}.after(layout.warp);
        draw_outline(picture, warp(layout.field), kOutline, 2);
        if (layout.next) draw_outline(picture, warp(*layout.next), kPanelOutline, 2);
        for (const Counter counter : kCounters) {
            for (const NumberBox& box : layout.boxes(counter))
                draw_outline(picture, warp(box.rect.grown(1)), kPanelOutline, box.sure ? 2 : 1);
        }
        write_readings(picture, field, layout.outline().scaled(scale));
        for (int cell = 0; cell < kCells; ++cell) {
            const Rect dot = bounds_of(warp(part_of(tile_at(layout.field, cell), 8, 8, {2.5F, 2.5F, 2, 2})));
            if (has_cell(layout.covered, cell)) picture.outline(dot, kOutline, 1);
            if (!field.board || !has_cell(*field.board, cell)) continue;
            picture.fill(dot.grown(1), {});
            picture.fill(dot, kDot);
        }
    }
    return picture;
}

}  // namespace longbar
