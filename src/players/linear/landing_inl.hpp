// Compiled once for each instruction set, so it has Highway's toggle in place of `#pragma once`.
#if defined(LONGBAR_LANDING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LONGBAR_LANDING_INL
#undef LONGBAR_LANDING_INL
#else
#define LONGBAR_LANDING_INL
#endif

#include "players/linear/field_inl.hpp"
#include "players/linear/stack.hpp"

// From a board and a piece to the boards that its drops leave, a drop in each lane.
HWY_BEFORE_NAMESPACE();
namespace longbar::HWY_NAMESPACE {

// A narrow lane holds 16 rows, which is nearly always enough, and a vector has twice as many of them.
using Wide = Word<hn::ScalableTag<std::int32_t>>;
#if HWY_TARGET == HWY_SCALAR
using Narrow = Wide;
#else
using Narrow = Word<hn::ScalableTag<std::int16_t>>;
#endif

HWY_INLINE bool fits_narrow_lanes(const Stack& stack, int height, Piece piece) {
    return std::min(height, stack.max_height() + (piece == Piece::I ? 4 : 3)) <= Narrow::kBits;
}

template <class W>
using Lanes = std::array<typename W::Lane, W::kLanes>;

template <class W>
HWY_INLINE Row<W> in_every_lane(const Stack& stack) {
    Row<W> columns;
    LONGBAR_EACH_COLUMN(x) columns[x] = static_cast<int>(stack.columns[x] >> (32 - W::kBits));
    return columns;
}

// The cell at a height, from 1. Multiplying it by a Drop's cells shifts them there, by another count in each lane.
template <class W>
HWY_INLINE W cell_at(W height) {
    return two_to((W(W::kBits) - height).at_least(0));
}

// The cells of a landed piece, a word for each of its columns, in any order.
template <class W>
using Landed = std::array<W, 4>;

template <class W>
HWY_INLINE void clear_full_rows(const Landed<W>& piece, Field<W>& field) {
    W full = -1;
    LONGBAR_EACH_COLUMN(x) full &= field.columns[x];
    field.lines = 0;
    field.piece_cells_cleared = 0;
    if (!full.any()) return;
    field.lines = count(full);
    field.cells = field.cells - field.lines * kColumns;
    Tally<W> cleared;
    for (const W cells : piece) cleared.add(cells & full);
    field.piece_cells_cleared = cleared.total();
    do {
        // Adding the cells above a row to themselves moves them down by one, into its place.
        const W row = topmost(full);
        const W above = W(0).where(row == 0, row - 1);
        LONGBAR_EACH_COLUMN(x) field.columns[x] += (field.columns[x] & above) - row;
        full = full.without(row);
    } while (full.any());
    field.measure_heights();
}

// The drops of a piece, a vector at a time. A lane that is left over holds a drop that never fits.
// Order::lane_at gives the lane of each drop of a vector.
template <class W, class Order>
struct DropTable {
    struct Vector {
        std::array<Lanes<W>, kColumns> reach;      // far below the floor in a column that the piece does not touch
        std::array<Lanes<W>, kColumns> below_top;  // likewise
        std::array<Lanes<W>, kColumns> cells;
        Landed<Lanes<W>> own_cells;
        Lanes<W> rows;
    };
    std::array<Vector, (kMaxDrops + W::kLanes - 1) / W::kLanes> vectors{};
    int size = 0;

    void fill(std::span<const Drop> drops) {
        size = (static_cast<int>(drops.size()) + W::kLanes - 1) / W::kLanes;
        for (int index = 0; index < size * W::kLanes; ++index) {
            Vector& vector = vectors[index / W::kLanes];
            const int lane = Order::lane_at(index % W::kLanes);
            for (Lanes<W>& reach : vector.reach) reach[lane] = index < std::ssize(drops) ? -2 * kRows : 2 * kRows;
            for (Lanes<W>& below_top : vector.below_top) below_top[lane] = 4 * kRows;
            if (index >= std::ssize(drops)) continue;
            const Drop& drop = drops[index];
            vector.rows[lane] = drop.rows;
            for (int x = 0; x < drop.width; ++x) {
                vector.reach[drop.left + x][lane] = drop.reach[x];
                vector.below_top[drop.left + x][lane] = drop.below_top[x];
                vector.cells[drop.left + x][lane] = vector.own_cells[x][lane] = drop.cells[x];
            }
        }
    }
};

template <class W, class Order>
HWY_NOINLINE PerPiece<DropTable<W, Order>> make_drop_tables() {
    PerPiece<DropTable<W, Order>> tables;
    for (const Piece piece : kPieces) tables[index_of(piece)].fill(drops_of(piece));
    return tables;
}

// Calls visit(first drop, piece, field, room) for each vector of drops, before any row clears. The room above a piece
// is negative if it does not stay within the height. Returns the number of lanes visited.
template <class W, class Order, class Visit>
HWY_INLINE int land_drops(const Stack& stack, int height, Piece falling, Visit visit) {
    static const PerPiece<DropTable<W, Order>> tables = make_drop_tables<W, Order>();
    const DropTable<W, Order>& table = tables[index_of(falling)];
    const Row<W> before = in_every_lane<W>(stack);
    Row<W> heights;
    LONGBAR_EACH_COLUMN(x) heights[x] = stack.height(x);
    const W cells = stack.cell_count() + 4;
    for (int index = 0; index < table.size; ++index) {
        const auto& drops = table.vectors[index];
        W top = 1;
        LONGBAR_EACH_COLUMN(x) top = top.at_least(heights[x] + W::load(drops.reach[x].data()));
        const W top_cell = cell_at(top);
        Field<W> field;
        LONGBAR_EACH_COLUMN(x) {
            field.columns[x] = before[x] | top_cell * W::load(drops.cells[x].data());
            field.heights[x] = heights[x].at_least(top - W::load(drops.below_top[x].data()));
        }
        Landed<W> piece;
#pragma GCC unroll 4
        for (int x = 0; x < 4; ++x) piece[x] = top_cell * W::load(drops.own_cells[x].data());
        field.piece_bottom = top - W::load(drops.rows.data());
        field.piece_top = top - 1;
        field.cells = cells;
        field.height = height;
        visit(index * W::kLanes, piece, field, W(height) - top);
    }
    return table.size * W::kLanes;
}

}  // namespace longbar::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
