#include "vision/still.hpp"

#include <algorithm>

#include "tracking/cell_sets.hpp"
#include "tracking/counters.hpp"
#include "tracking/stack_fit.hpp"
#include "vision/cells.hpp"
#include "vision/finder.hpp"

namespace longbar {

namespace {

std::vector<FieldLayout> layouts_in(const Frame& frame) {
    std::vector<Rect> fields = find_fields(frame);
    for (const Rect field : find_fields_by_counters(frame)) {
        if (std::ranges::any_of(fields, [&](Rect known) { return overlap(known, field); })) continue;
        const Rect fitted = fit_grid(frame, field);
        const Inspection inspection = inspect_field(frame, field);
        const bool bare = inspection.curtain || rows_of(either(inspection.lit, inspection.junk)) == 0;
        if (bare || inspect_field(frame, fitted).is_field()) fields.push_back(bare ? field : fitted);
    }
    std::ranges::stable_sort(fields, {}, reading_order);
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

}  // namespace

StillField read_still_field(const Frame& frame, const FieldLayout& layout) {
    const FieldReading reading = read_field(frame, layout);
    const Inspection inspection = inspect_field(frame, layout.field);
    StillField field{
        .layout = layout, .next = reading.next, .lines = reading.counters.lines[0], .score = reading.counters.score[0]};
    if (const auto digits = reading.counters.level[0]; digits) field.level = level_shown_as(*digits, field.lines);
    if (!inspection.curtain) field.board = reading.lit;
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
        const StackFit fit = fit_to({.lit = lit}, stack);
        if (fit.piece && fit.airborne) return {stack, fit.piece};
    }
    return {lit, std::nullopt};
}

}  // namespace longbar
