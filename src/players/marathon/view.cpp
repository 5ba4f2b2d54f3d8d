#include "players/marathon/view.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "players/marathon/view.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h

#include "players/linear/landing_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace longbar::HWY_NAMESPACE {

namespace {

using namespace view_input;

template <class W>
HWY_INLINE void store_narrow(W word, std::int16_t* to) {
    if constexpr (W::kBits == 16) {
        word.store(to);
    } else {
        const hn::Rebind<std::int16_t, typename W::Tag> narrow;
        hn::StoreU(hn::DemoteTo(narrow, word.lanes), narrow, to);
    }
}

// Bit b of each byte of word w changes places with bit w of that byte of word b.
template <class W>
HWY_INLINE void transpose_bytes(std::array<W, 8>& words) {
#pragma GCC unroll 3
    for (int stage = 0; stage < 3; ++stage) {
        const int span = 1 << stage;
        const int mask = std::array{0x5555, 0x3333, 0x0F0F}[stage];
#pragma GCC unroll 8
        for (int low = 0; low < 8; ++low) {
            if ((low & span) != 0) continue;
            const W swapped = ((words[low] >> span) ^ words[low + span]) & mask;
            words[low + span] = words[low + span] ^ swapped;
            words[low] = words[low] ^ (swapped << span);
        }
    }
}

// Multiplied by this, a column of the view has the cell at that height in bit 9, and those under it in higher bits.
template <class W>
HWY_INLINE W lifting(W height) {
    return two_to((height - 1).at_least(0));
}

// Returns the room above the stack.
template <class W>
HWY_INLINE W move_into_view(Field<W>& field, int hidden) {
    const W room = W(kViewRows + hidden) - Skyline<W>(field).highest;
    if (hidden > 0) LONGBAR_EACH_COLUMN(x) field.columns[x] = field.columns[x] << hidden;
    if (hidden < 0) LONGBAR_EACH_COLUMN(x) field.columns[x] = ~(~field.columns[x] >> -hidden);
    LONGBAR_EACH_COLUMN(x) field.heights[x] = (field.heights[x] - hidden).at_least(0).at_most(kViewRows);
    return room;
}

template <class W>
HWY_NOINLINE void view_field(Field<W>& field, const W& room, int hidden, int first, Views& views) {
    constexpr int kAboveView = W::kBits - kViewRows;
    store_narrow(move_into_view(field, hidden).at_most(room), &views.room[first]);
    int group = 0;
    const auto put = [&](W input) HWY_ATTR { store_narrow(input, &views.inputs[group++][first]); };

    Tally<W> holes;
    W holed_rows = 0;
    LONGBAR_EACH_COLUMN(x) {
        const W covered = field.holes(x) >> kAboveView;
        holes.add(covered);
        holed_rows |= covered;
        put((field.heights[x] << 6) + ((covered * lifting(field.heights[x])) >> 10 & 63) + (kColumn + x * kPerColumn));
    }

    const Skyline<W> sky(field);
    const W lift = lifting(sky.highest);
    std::array<W, 8> rows;
    LONGBAR_EACH_COLUMN(x) {
        const W empty = ((~field.columns[x] >> kAboveView) * lift) >> 9 & 127;
        rows[x % 8] = x < 8 ? empty : rows[x % 8] | empty << 8;
    }
    transpose_bytes(rows);
#pragma GCC unroll 7
    for (int depth = 0; depth < kDepths; ++depth) put(rows[depth] + (kRow + depth * kPerRow));

    alignas(16) static constexpr std::array<std::uint8_t, 16> kBitOfStep{0, 0, 1, 2, 4, 8, 16};
    std::array<W, kColumns - 1> steps;
    W step_set = 0;
    LONGBAR_EACH_STEP(x) {
        steps[x] = sky.step(x).at_least(-kSteepest).at_most(kSteepest) + kSteepest;
        step_set |= look_up(kBitOfStep, steps[x]);
        if (x >= 2) put(steps[x - 2] * 81 + steps[x - 1] * 9 + steps[x] + (kSteps + (x - 2) * kPerSteps));
    }
    put(step_set + kStepSet);
    put(sky.highest + kTop);
    put(count(holed_rows) + kRowsWithHoles);
    put(holes.total().at_most(kMostHoles) + kHoles);
}

struct InOrder {
    static constexpr int lane_at(int place) { return place; }
};

template <class W>
void view_drops_in(const Stack& stack, int height, Piece falling, Views& views) {
    const int hidden = hidden_rows(stack.max_height(), height);
    land_drops<W, InOrder>(stack, height, falling,
                           [&](int first, const Landed<W>& piece, Field<W>& field, W room) HWY_ATTR {
                               clear_full_rows(piece, field);
                               view_field(field, room, hidden, first, views);
                           });
}

}  // namespace

void view_drops_here(const Stack& stack, int height, Piece piece, Views& views) {
    if (fits_narrow_lanes(stack, height, piece)) return view_drops_in<Narrow>(stack, height, piece, views);
    view_drops_in<Wide>(stack, height, piece, views);
}

void view_stacks_here(std::span<const Stack> stacks, int hidden, Views& views) {
    for (int first = 0; first < std::ssize(stacks); first += Wide::kLanes) {
        std::array<Lanes<Wide>, kColumns> columns{};
        for (int lane = 0; lane < Wide::kLanes && first + lane < std::ssize(stacks); ++lane) {
            LONGBAR_EACH_COLUMN(x) columns[x][lane] = static_cast<std::int32_t>(stacks[first + lane].columns[x]);
        }
        Field<Wide> field;
        LONGBAR_EACH_COLUMN(x) field.columns[x] = Wide::load(columns[x].data());
        field.measure_heights();
        view_field(field, Wide(0), hidden, first, views);
    }
}

}  // namespace longbar::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace longbar {

HWY_EXPORT(view_drops_here);
HWY_EXPORT(view_stacks_here);

int hidden_rows(int top, int height) {
    constexpr int kStackInView = 7;  // any piece still fits above it, if it lies flat
    return std::min(std::max(top - kStackInView, 0), height - kViewRows);
}

void view_drops(const Stack& stack, int height, Piece piece, Views& views) {
    HWY_DYNAMIC_DISPATCH(view_drops_here)(stack, height, piece, views);
}

void view_stacks(std::span<const Stack> stacks, int hidden, Views& views) {
    HWY_DYNAMIC_DISPATCH(view_stacks_here)(stacks, hidden, views);
}

}  // namespace longbar
#endif
