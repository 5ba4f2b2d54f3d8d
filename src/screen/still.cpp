#include "screen/still.hpp"

#include <algorithm>

#include "records/cell_sets.hpp"
#include "records/counters.hpp"
#include "records/glance.hpp"
#include "screen/cells.hpp"
#include "screen/finder.hpp"
#include "screen/lettering.hpp"

namespace longbar {

namespace {

constexpr Rgb kOutline{255, 0, 255};
constexpr Rgb kPanelOutline{255, 210, 0};
constexpr Rgb kDot{0, 255, 80};

std::vector<FieldLayout> layouts_in(const Frame& frame) {
    std::vector<Rect> fields = find_fields(frame);
    for (const Rect field : find_fields_by_counters(frame)) {
        if (std::ranges::any_of(fields, [&](Rect known) { return overlap(known, field); })) continue;
        const Rect fitted = fit_grid(frame, field);
        const Inspection inspection = inspect_field(frame, field);
        const bool bare = inspection.curtain || rows_of(either(inspection.lit, inspection.junk)) == 0;
        if (bare || inspect_field(frame, fitted).is_field()) fields.push_back(bare ? field : fitted);
    }
    std::ranges::stable_sort(fields, {}, [](Rect field) { return field.x + field.y / 20; });
    std::vector<FieldLayout> layouts(fields.size());
    std::ranges::transform(fields, layouts.begin(), [](Rect field) { return FieldLayout{field}; });
    return layouts;
}

// The cells joined to the seed by their sides.
Board touching(const Board& cells, Board seed) {
    for (Board before; before != seed;) {
        before = seed;
        for (int x = 0; x < kColumns; ++x) {
            const Column beside = seed.columns[std::max(x - 1, 0)] | seed.columns[std::min(x + 1, kColumns - 1)];
            seed.columns[x] |= (beside | seed.columns[x] << 1 | seed.columns[x] >> 1) & cells.columns[x];
        }
    }
    return seed;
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

StillField read_still_field(const Frame& frame, const FieldLayout& layout) {
    const Sighting sighting = read_field(frame, layout);
    const Inspection inspection = inspect_field(frame, layout.field);
    StillField field{.layout = layout,
                     .next = sighting.next,
                     .lines = sighting.counters.lines[0],
                     .score = sighting.counters.score[0]};
    if (const auto digits = sighting.counters.level[0]; digits) field.level = level_shown_as(*digits, field.lines);
    if (!inspection.curtain) field.board = sighting.lit;
    return field;
}

std::vector<StillField> read_still(const Frame& frame, std::span<const FieldLayout> given) {
    std::vector<FieldLayout> layouts = given.empty() ? layouts_in(frame) : std::vector(given.begin(), given.end());
    find_panels(frame, layouts);
    std::vector<StillField> fields;
    for (FieldLayout& layout : layouts) {
        if (rows_of(layout.covered) == 0) layout.covered = overlaid_cells(frame, layout.field);
        fields.push_back(read_still_field(frame, layout));
    }
    return fields;
}

StackAndPiece take_falling_piece(const Board& lit) {
    for (int cell = 0; cell < kCells; ++cell) {
        if (!lit.filled(cell / kColumns, cell % kColumns)) continue;
        Board seed;
        seed.fill(cell / kColumns, cell % kColumns);
        const Board stack = without(lit, touching(lit, seed));
        const Glance glance = glance_at({.lit = lit}, stack);
        if (glance.piece && glance.airborne) return {stack, glance.piece};
    }
    return {lit, std::nullopt};
}

Picture annotated(const Frame& frame, std::span<const StillField> fields) {
    const float scale = std::min(std::max(720 / frame.bounds().height, 1.0F), 1920 / frame.bounds().width);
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
