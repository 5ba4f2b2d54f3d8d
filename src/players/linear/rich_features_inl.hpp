// Compiled once for each instruction set, so it has Highway's toggle in place of `#pragma once`.
#if defined(LONGBAR_RICH_FEATURES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LONGBAR_RICH_FEATURES_INL
#undef LONGBAR_RICH_FEATURES_INL
#else
#define LONGBAR_RICH_FEATURES_INL
#endif

#include "players/linear/features.hpp"
#include "players/linear/field_inl.hpp"

// The features beyond the published ones. All treat left and right alike, and heights that matter for the danger
// count from the ceiling, so that weights from a short board serve on a tall one.
HWY_BEFORE_NAMESPACE();
namespace longbar::HWY_NAMESPACE {

// The steps of the skyline as sets of bits, so that one operation finds a shape wherever it occurs. Bit x is the step
// onto column x from its left; bits 0 and 10 are the walls, which are higher than anything.
template <class W>
struct Steps {
    static constexpr int kLeftWall = 1;
    static constexpr int kRightWall = 1 << kColumns;
    static constexpr int kInner = kRightWall - 2;
    static constexpr int kFirst = 2;
    static constexpr int kLast = kRightWall / 2;

    std::array<W, 4> rise;  // [k]: up by k or more, for k from 1
    std::array<W, 4> fall;
    W level;

    HWY_INLINE explicit Steps(const Skyline<W>& sky) {
        for (int k = 1; k <= 3; ++k) {
            W up = kRightWall;
            W down = kLeftWall;
            LONGBAR_EACH_STEP(x) {
                up |= W(2 << x).where(sky.step(x) > k - 1);
                down |= W(2 << x).where(sky.step(x) < 1 - k);
            }
            rise[k] = up;
            fall[k] = down;
        }
        level = W(kInner).without(rise[1] | fall[1]);
    }

    // By exactly 1 or 2.
    HWY_INLINE W up(int by) const { return rise[by].without(rise[by + 1]); }
    HWY_INLINE W down(int by) const { return fall[by].without(fall[by + 1]); }

    // Where one step is followed by another.
    static HWY_INLINE W then(W first, W second) { return first & second >> 1; }

    // The columns that lie at least so far below both neighbours.
    HWY_INLINE W dips(int depth) const { return then(fall[depth], rise[depth]); }
};

// 1 if more than one bit is set: subtracting 1 clears the lowest.
template <class W>
HWY_INLINE W several(W bits) {
    return exists(bits & (bits - 1));
}

template <class W>
HWY_INLINE W beyond_first(W number) {
    return (number - 1).at_least(0);
}

template <class W, class Out>
HWY_INLINE void height_features(const Skyline<W>& sky, Out& out) {
    const Row<W>& heights = sky.heights;
    if (out.wants({"edge_heights", "The heights of the two outer columns"})) out.put(heights[0] + heights[9]);
    if (out.wants({"second_heights", "The heights of the columns next to those"})) out.put(heights[1] + heights[8]);
    if (out.wants({"third_heights", "The heights of the third column on each side"})) out.put(heights[2] + heights[7]);
    if (out.wants({"min_height", "The height of the lowest column"})) {
        W lowest = sky.highest;
        LONGBAR_EACH_COLUMN(x) lowest = lowest.at_most(heights[x]);
        out.put(lowest);
    }
    if (out.wants({"bumpiness", "The sizes of all steps, added up"})) {
        W sum = 0;
        LONGBAR_EACH_STEP(x) sum += abs(sky.step(x));
        out.put(sum);
    }
    if (out.wants({"spread", "The distances of the heights from their mean, added up", !kOfMove, kColumns})) {
        W sum = 0;
        LONGBAR_EACH_COLUMN(x) sum += abs(heights[x] * kColumns - sky.total);
        out.put(sum);
    }
    if (out.wants({"parity", "The surplus of one colour under the skyline, were the board a chessboard"})) {
        W surplus = 0;
        LONGBAR_EACH_COLUMN(x) surplus = (heights[x] & 1) - surplus;
        out.put(abs(surplus));
    }
    if (out.wants({"edge_dip_depth", "How far the outer columns lie below their neighbours"})) {
        out.put(sky.step(0).at_least(0) - sky.step(8).at_most(0));
    }
}

template <class W, class Out>
HWY_INLINE void shape_features(const Steps<W>& steps, Out& out) {
    using S = Steps<W>;
    const auto& [rise, fall, level] = steps;
    if (out.wants({"steps_1", "Steps of 1 or more"})) out.put(count((rise[1] | fall[1]) & S::kInner));
    if (out.wants({"steps_2", "Steps of 2 or more"})) out.put(count((rise[2] | fall[2]) & S::kInner));
    if (out.wants({"steps_3", "Steps of 3 or more"})) out.put(count((rise[3] | fall[3]) & S::kInner));
    if (out.wants({"dips_1", "Columns below both neighbours; a wall is a high neighbour"}))
        out.put(count(steps.dips(1)));
    if (out.wants({"dips_2", "Dips of 2 or more, which need a J, L or I"})) out.put(count(steps.dips(2)));
    if (out.wants({"dips_3", "Dips of 3 or more, which need an I"})) out.put(count(steps.dips(3)));
    if (out.wants({"more_dips_2", "Dips of 2 or more, beyond the first"})) out.put(beyond_first(count(steps.dips(2))));
    if (out.wants({"more_dips_3", "Dips of 3 or more, beyond the first"})) out.put(beyond_first(count(steps.dips(3))));
    if (out.wants({"peaks_1", "Columns above both neighbours"})) out.put(count(S::then(rise[1], fall[1])));
    if (out.wants({"peaks_2", "Peaks of 2 or more"})) out.put(count(S::then(rise[2], fall[2])));
    if (out.wants({"pits_1", "Two level columns below both neighbours"})) {
        out.put(count(S::then(fall[1], S::then(level, rise[1]))));
    }
    if (out.wants({"pits_2", "Two columns, level or not, that lie 2 or more below their neighbours"})) {
        out.put(count(fall[2] & rise[2] >> 2));
    }
    if (out.wants({"notches", "Dips of exactly 1 on both sides"})) out.put(count(S::then(steps.down(1), steps.up(1))));
    if (out.wants({"stairs", "Two steps of 1 in a row, the same way"})) {
        out.put(count(S::then(steps.up(1), steps.up(1)) | S::then(steps.down(1), steps.down(1))));
    }
    if (out.wants({"edge_dips_2", "Outer columns that lie 2 or more below their neighbour"})) {
        out.put(count((rise[2] & S::kFirst) | (fall[2] & S::kLast)));
    }
    if (out.wants({"edges_level", "Outer columns level with their neighbour"})) {
        out.put(count(level & (S::kFirst | S::kLast)));
    }
    if (out.wants({"edges_one_up", "Outer columns 1 above their neighbour"})) {
        out.put(count((steps.down(1) & S::kFirst) | (steps.up(1) & S::kLast)));
    }
    if (out.wants({"edges_one_down", "Outer columns 1 below their neighbour"})) {
        out.put(count((steps.up(1) & S::kFirst) | (steps.down(1) & S::kLast)));
    }
}

// A piece fits where it can be dropped without leaving a hole.
template <class W, class Out>
HWY_INLINE void fit_features(const Steps<W>& steps, Out& out) {
    using S = Steps<W>;
    const W level = steps.level;
    const W s_beds = S::then(level, steps.up(1));
    const W z_beds = S::then(steps.down(1), level);
    const W s_places = s_beds | steps.down(1);
    const W z_places = z_beds | steps.up(1);
    const W j_fits = exists(level | steps.up(2));
    const W l_fits = exists(level | steps.down(2));
    const W t_fits = exists(S::then(level, level) | steps.up(1) | steps.down(1));
    const W sz_fit = exists(s_places) + exists(z_places);
    if (out.wants({"o_fits", "Whether an O fits: can be dropped without leaving a hole"})) out.put(exists(level));
    if (out.wants({"o_fits_twice", "Whether an O fits in two places"})) out.put(several(level));
    if (out.wants({"sz_fit", "How many of S and Z fit"})) out.put(sz_fit);
    if (out.wants({"sz_fit_twice", "How many of S and Z fit in two places"})) {
        out.put(several(s_places) + several(z_places));
    }
    if (out.wants({"jl_fit", "How many of J and L fit"})) out.put(j_fits + l_fits);
    if (out.wants({"t_fits", "Whether a T fits"})) out.put(t_fits);
    if (out.wants({"flats", "Places with three level columns"})) out.put(count(S::then(level, level)));
    if (out.wants({"sz_beds", "Places where an S or Z fits lying down"})) out.put(count(s_beds | z_beds));
    if (out.wants({"jl_hooks", "Places where a J or L fits lying down, with its hook below"})) {
        out.put(count(S::then(level, steps.down(1)) | S::then(steps.up(1), level)));
    }
    if (out.wants({"more_misfits", "Pieces that fit nowhere, beyond the first"})) {
        out.put(beyond_first(W(6) - exists(level) - sz_fit - j_fits - l_fits - t_fits));
    }
}

// Holes are dug out from the top, so the highest ones say how much work lies ahead.
template <class W, class Out>
HWY_INLINE void digging_features(const Field<W>& field, const Skyline<W>& sky, Out& out) {
    const W holed = rows_with_holes(field);
    const W top_row = topmost(holed);
    const W top_height = height_of_top(holed);
    W lid_height = 0;
    W columns_with_holes = kColumns;
    LONGBAR_EACH_COLUMN(x) {
        lid_height = lid_height.at_least(W(0).where((field.holes(x) & top_row) == 0, sky.heights[x]));
        columns_with_holes += W(-1).where(field.holes(x) == 0);
    }
    if (out.wants({"any_hole", "Whether there is a hole"})) out.put(exists(holed));
    if (out.wants({"columns_with_holes", "Columns that hold a hole"})) out.put(columns_with_holes);
    if (out.wants({"top_hole_height", "The height of the highest hole; 1 is on the floor"})) out.put(top_height);
    if (out.wants({"top_lid", "The rows to clear before the highest holes are open"})) out.put(lid_height - top_height);
    if (out.wants({"cells_to_uncover", "The open cells up to the top of that lid", !kOfMove, 4})) {
        out.put(sky.cells_short_of(lid_height));
    }
    if (out.wants({"cells_under_top_hole", "The open cells up to the row of the highest hole"})) {
        out.put(sky.cells_short_of(top_height));
    }

    // The lowest row without a hole is the fullest that can be cleared.
    const W sound = up_to_ceiling(~holed);
    const W next_line = sound.without(sound >> 1);
    if (out.wants({"next_line_cells", "The empty cells of the lowest row without a hole"})) {
        W empty = 0;
        LONGBAR_EACH_COLUMN(x) empty += W(1).where((field.columns[x] & next_line) == 0);
        out.put(empty);
    }
    if (out.wants({"next_line_gaps", "The runs of empty cells in that row"})) {
        W gaps = W(1).where((field.columns[0] & next_line) == 0);
        LONGBAR_EACH_STEP(x) gaps += exists(field.columns[x].without(field.columns[x + 1]) & next_line);
        out.put(gaps);
    }
}

template <class W, class Out>
HWY_INLINE void ceiling_features(const Field<W>& field, const Skyline<W>& sky, Out& out) {
    const int ceiling = field.height;
    if (out.wants({"ceiling_1", "Cells under the skyline in the top row"})) out.put(sky.cells_above(ceiling - 1));
    if (out.wants({"ceiling_2", "The same in the top 2 rows"})) out.put(sky.cells_above(ceiling - 2));
    if (out.wants({"ceiling_4", "The same in the top 4 rows"})) out.put(sky.cells_above(ceiling - 4));
    if (out.wants({"ceiling_6", "The same in the top 6 rows"})) out.put(sky.cells_above(ceiling - 6));
    if (out.wants({"high_landing", "How far the piece reaches into the top 4 rows", kOfMove})) {
        out.put((field.piece_top - (ceiling - 5)).at_least(0));
    }
    if (out.wants({"low_pairs", "Neighbouring columns that both have 3 free rows, counted up to 3"})) {
        W pairs = 0;
        LONGBAR_EACH_STEP(x) pairs += W(1).where(sky.heights[x].at_least(sky.heights[x + 1]) < ceiling - 2);
        out.put(pairs.at_most(3));
    }
}

template <class W, class Out>
HWY_INLINE void rich_features(const Field<W>& field, const Skyline<W>& sky, Out& out) {
    height_features(sky, out);
    const Steps<W> steps(sky);
    shape_features(steps, out);
    fit_features(steps, out);
    digging_features(field, sky, out);
    ceiling_features(field, sky, out);
}

}  // namespace longbar::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
