// Compiled once for each instruction set, so it has Highway's toggle in place of `#pragma once`.
#if defined(LONGBAR_FIELD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LONGBAR_FIELD_INL
#undef LONGBAR_FIELD_INL
#else
#define LONGBAR_FIELD_INL
#endif

#include "players/linear/word_inl.hpp"

// What the features are computed from. A column is one word, upside down: the floor is its highest bit. Carries and
// borrows then run downwards, so one addition or negation does the work of a loop over the rows.
HWY_BEFORE_NAMESPACE();
namespace longbar::HWY_NAMESPACE {

template <class W>
HWY_INLINE W one_down(W cells) {
    return cells + cells;
}

// Some empty cells of a column, and the empty runs below them: taking a cell away sends a borrow down its run.
template <class W>
HWY_INLINE W down_the_run(W cells, W column) {
    return (column - cells).without(column) | cells;
}

// The cells and all above them. This looks upwards, against the carries, so it takes a step for each doubling.
template <class W>
HWY_INLINE W up_to_ceiling(W cells) {
    cells |= cells >> 1;
    cells |= cells >> 2;
    cells |= cells >> 4;
    cells |= cells >> 8;
    if constexpr (W::kBits > 16) cells |= cells >> 16;
    return cells;
}

template <class W>
HWY_INLINE W topmost(W cells) {
    return cells & -cells;
}

// How high the topmost of the cells is: 1 on the floor, and 0 if there is none.
template <class W>
HWY_INLINE W height_of_top(W cells) {
    return W(W::kBits) - trailing_zeros(cells);
}

// The filled cells of a column that stand on the floor without a gap.
template <class W>
HWY_INLINE W solid_height(W column) {
    if constexpr (kLooksUpNibbles<W>) {
        return leading_ones(column);
    } else {
        return W(W::kBits) - count(up_to_ceiling(~column));
    }
}

// The board that a move leaves, and what the move did.
template <class W>
struct Field {
    Row<W> columns;  // with the full rows gone
    Row<W> heights;
    W piece_bottom;  // the piece's lowest and highest row before the clear; the floor row is 0
    W piece_top;
    W lines;
    W piece_cells_cleared;
    W cells;     // the filled ones
    int height;  // of the board, which may be more than a lane has bits if the stack is not

    HWY_INLINE void measure_heights() { LONGBAR_EACH_COLUMN(x) heights[x] = height_of_top(columns[x]); }

    HWY_INLINE W holes(int x) const { return (-columns[x]).without(columns[x]); }

    // Empty cells between filled ones or walls.
    HWY_INLINE W wells(int x) const {
        if (x == 0) return columns[1].without(columns[0]);
        if (x == kColumns - 1) return columns[x - 1].without(columns[x]);
        return (columns[x - 1] & columns[x + 1]).without(columns[x]);
    }
};

template <class W>
HWY_INLINE W rows_with_holes(const Field<W>& field) {
    W rows = 0;
    LONGBAR_EACH_COLUMN(x) rows |= field.holes(x);
    return rows;
}

// The top of the stack.
template <class W>
struct Skyline {
    const Row<W>& heights;
    W highest;
    W total;

    HWY_INLINE explicit Skyline(const Field<W>& field) : heights(field.heights), highest(0), total(0) {
        LONGBAR_EACH_COLUMN(x) {
            highest = highest.at_least(heights[x]);
            total += heights[x];
        }
    }

    // How much higher the next column is.
    HWY_INLINE W step(int x) const { return heights[x + 1] - heights[x]; }

    // The cells of the columns that stand above a height, and those that they lack to reach it.
    HWY_INLINE W cells_above(W height) const {
        W sum = 0;
        LONGBAR_EACH_COLUMN(x) sum += heights[x].at_least(height);
        return sum - height * kColumns;
    }
    HWY_INLINE W cells_short_of(W height) const { return cells_above(height) + height * kColumns - total; }
};

}  // namespace longbar::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
