#include "vision/annotation.hpp"

#include <algorithm>

#include "draw/lettering.hpp"
#include "vision/grid.hpp"

namespace longbar {

namespace {

// A small frame is enlarged, so that the marks can be seen.
constexpr float kLeastRows = 720;
constexpr float kMostColumns = 1920;

constexpr Rgb kOutline{255, 0, 255};
constexpr Rgb kPanelOutline{255, 210, 0};
constexpr Rgb kDot{0, 255, 80};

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
    Picture picture = picture_of(frame, std::max(static_cast<int>(scale * frame.bounds().width), 1),
                                 std::max(static_cast<int>(scale * frame.bounds().height), 1));
    for (const StillField& field : fields) {
        const Rect grid = field.layout.field.scaled(scale);
        picture.outline(grid, kOutline, 2);
        if (field.layout.next) picture.outline(field.layout.next->scaled(scale), kPanelOutline, 2);
        for (const auto* numbers : {&field.layout.level, &field.layout.lines, &field.layout.score}) {
            for (const NumberBox& box : *numbers)
                picture.outline(box.rect.scaled(scale), kPanelOutline, &box == numbers->data() ? 2 : 1);
        }
        write_readings(picture, field, grid);
        for (int cell = 0; cell < kCells; ++cell) {
            const Rect dot = part_of_cell(grid, cell / kColumns, cell % kColumns, {2.5F, 2.5F, 2, 2});
            if (field.layout.covered.filled(cell / kColumns, cell % kColumns)) picture.outline(dot, kOutline, 1);
            if (!field.board || !field.board->filled(cell / kColumns, cell % kColumns)) continue;
            picture.fill(dot.grown(1), {});
            picture.fill(dot, kDot);
        }
    }
    return picture;
}

}  // namespace longbar
