// Compiled once for each instruction set, so it has Highway's toggle in place of `#pragma once`.
#if defined(LONGBAR_FEATURES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LONGBAR_FEATURES_INL
#undef LONGBAR_FEATURES_INL
#else
#define LONGBAR_FEATURES_INL
#endif

#include "players/linear/features.hpp"
#include "players/linear/field_inl.hpp"
#include "players/linear/rich_features_inl.hpp"

// The one definition of every feature: the published ones here, ours in rich_features_inl.hpp. Each is `if
// (out.wants({name, meaning})) out.put(value)`, where `out` lists the names, keeps the values or adds up a rating. A
// value is a small whole number: see kMaxFeatureTotal.
HWY_BEFORE_NAMESPACE();
namespace longbar::HWY_NAMESPACE {

template <class W, class Out>
HWY_INLINE void move_features(const Field<W>& field, Out& out) {
    if (out.wants({"landing_height", "The middle row of the landed piece; the floor row is 0", kOfMove, 2})) {
        out.put(field.piece_bottom + field.piece_top);
    }
    if (out.wants({"eroded_cells", "Lines cleared, times the piece's cells in them", kOfMove})) {
        out.put(field.lines * field.piece_cells_cleared);
    }
    if (out.wants({"lines", "Lines cleared", kOfMove})) out.put(field.lines);
}

template <class W, class Out>
HWY_INLINE void transition_features(const Field<W>& field, Out& out) {
    const Row<W>& columns = field.columns;
    if (out.wants({"row_transitions", "Changes between filled and empty along the rows; the walls are filled"})) {
        // Each run of empty cells makes two. Neighbouring columns never both begin one in a row, so two share a word.
        Tally<W> runs;
        runs.add(~columns[0] | columns[0].without(columns[1]));
#pragma GCC unroll 4
        for (int x = 2; x < kColumns; x += 2) {
            runs.add(columns[x - 1].without(columns[x]) | columns[x].without(columns[x + 1]));
        }
        out.put((runs.total() + (field.height - W::kBits)) << 1);
    }
    if (out.wants({"column_transitions", "Changes between filled and empty up the columns; the floor is filled"})) {
        Tally<W> roofs;  // a column changes once at its top, and twice for each run of holes
        LONGBAR_EACH_COLUMN(x) roofs.add(one_down(columns[x]).without(columns[x]));
        out.put((roofs.total() << 1) + kColumns);
    }
}

// A shaft is a well cell and the empty run below it. Each well cell, or with `whole_shafts` each cell of a shaft,
// counts itself and the rest of its shaft. Neighbouring columns never have a shaft in the same row, so two share a
// word.
template <class W>
HWY_INLINE W well_depths(const Field<W>& field, bool whole_shafts) {
    std::array<W, kColumns / 2> cells{};
    std::array<W, kColumns / 2> going_on{};  // the cells of shafts, less the topmost of each
    LONGBAR_EACH_COLUMN(x) {
        const W shafts = down_the_run(field.wells(x), field.columns[x]);
        cells[x / 2] |= whole_shafts ? shafts : field.wells(x);
        going_on[x / 2] |= shafts & one_down(shafts);
    }
    constexpr int kRowsAtOnce = 4;  // enough for most shafts, so that the CPU foresees the end of the loop
    W sum = 0;
    for (W left = 1; left.any();) {
        left = 0;
        Tally<W> tally;
#pragma GCC unroll 1  // unrolled, g++ counts every word before it adds any, and runs out of registers
        for (int pair = 0; pair < kColumns / 2; ++pair) {
#pragma GCC unroll 4
            for (int row = 0; row < kRowsAtOnce; ++row) {
                tally.add(cells[pair]);
                cells[pair] = one_down(cells[pair]) & going_on[pair];
            }
            left |= cells[pair];
        }
        sum += tally.total();
    }
    return sum;
}

template <class W, class Out>
HWY_INLINE void well_features(const Field<W>& field, Out& out) {
    if (out.wants({"wells_a", "For each empty cell between filled ones, the empty run from it downwards"})) {
        out.put(well_depths(field, false));
    }
    if (out.wants({"wells_b", "1 + 2 + ... + depth for each shaft, from its highest cell between filled ones"})) {
        out.put(well_depths(field, true));
    }
}

template <class W, class Out>
HWY_INLINE void hole_features(const Field<W>& field, const Skyline<W>& sky, Out& out) {
    if (out.wants({"holes", "Empty cells with a filled cell somewhere above"})) out.put(sky.total - field.cells);
    if (out.wants({"hole_depth", "Filled cells with a hole somewhere below"})) {
        W solid = 0;
        LONGBAR_EACH_COLUMN(x) solid += solid_height(field.columns[x]);
        out.put(field.cells - solid);
    }
    if (out.wants({"rows_with_holes", "Rows that hold a hole"})) out.put(count(rows_with_holes(field)));
}

template <class W, class Out>
HWY_INLINE void skyline_features(const Skyline<W>& sky, Out& out) {
    if (out.wants({"diversity", "How many of the steps -2, -1, 0, 1 and 2 occur between neighbouring columns"})) {
        alignas(16) static constexpr std::array<std::uint8_t, 16> kBitOfStep{0, 1, 2, 4, 8, 16};
        W seen = 0;
        LONGBAR_EACH_STEP(x) seen |= look_up(kBitOfStep, (sky.step(x) + 3).at_least(0).at_most(6));
        out.put(count(seen));
    }
    if (out.wants({"max_height", "The height of the highest column"})) out.put(sky.highest);
    if (out.wants({"total_height", "The heights of all columns, added up"})) out.put(sky.total);
}

// The cheap and the commonly used come first, since the work stops after the last one wanted.
template <class W, class Out>
HWY_INLINE void define_features(const Field<W>& field, Out& out) {
    move_features(field, out);
    transition_features(field, out);
    well_features(field, out);
    const Skyline<W> sky(field);
    hole_features(field, sky, out);
    if (!out.wants_more()) return;
    skyline_features(sky, out);
    if (out.wants_more()) rich_features(field, sky, out);
}

}  // namespace longbar::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
