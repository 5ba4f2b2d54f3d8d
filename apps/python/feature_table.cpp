#include "python/feature_table.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "python/feature_table.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h

#include "players/linear/sums_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace longbar::HWY_NAMESPACE {

namespace {

using WideLanes = std::array<std::int32_t, Wide::kLanes>;

// The `out` of define_features that keeps some of the values.
struct Keeper {
    PerFeature<bool> wanted{};
    int end = 0;
    int next = 0;
    float parts = 1;
    PerFeature<std::array<float, Wide::kLanes>> values;

    HWY_INLINE bool wants(const Feature& feature) {
        parts = static_cast<float>(feature.parts);
        return wanted[next++];
    }
    HWY_INLINE bool wants_more() const { return next < end; }

    HWY_INLINE void put(Wide value) {
        const hn::ScalableTag<float> floats;
        hn::StoreU(hn::Div(hn::ConvertTo(floats, value.lanes), hn::Set(floats, parts)), floats,
                   values[next - 1].data());
    }
};

// A board in each lane, with a piece that has landed on it.
struct Landings {
    std::array<WideLanes, kColumns> columns{};
    Landed<WideLanes> piece{};
    WideLanes bottoms{};
    WideLanes tops{};

    HWY_INLINE void set(int lane, const Stack& stack, Placement placement) {
        LONGBAR_EACH_COLUMN(x) columns[x][lane] = static_cast<std::int32_t>(stack.columns[x]);
        const Cells& offsets = offsets_of(placement.orientation);
#pragma GCC unroll 4
        for (int index = 0; index < 4; ++index) {
            const int row = placement.y + offsets[index].row;
            const auto cell = static_cast<std::int32_t>(row < 0 ? 0 : 1U << (Wide::kBits - kRows + row));
            columns[placement.x + offsets[index].column][lane] |= cell;
            piece[index][lane] = cell;
        }
        bottoms[lane] = kRows - 1 - placement.y - offsets.back().row;
        tops[lane] = kRows - 1 - placement.y - offsets.front().row;
    }
};

HWY_NOINLINE void keep_features(const Landings& landings, int height, Keeper& keeper) {
    Field<Wide> field;
    Tally<Wide> filled;
    LONGBAR_EACH_COLUMN(x) {
        field.columns[x] = Wide::load(landings.columns[x].data());
        filled.add(field.columns[x]);
    }
    field.measure_heights();
    field.piece_bottom = Wide::load(landings.bottoms.data());
    field.piece_top = Wide::load(landings.tops.data());
    field.cells = filled.total();
    field.height = height;
    Landed<Wide> piece;
    for (int index = 0; index < 4; ++index) piece[index] = Wide::load(landings.piece[index].data());
    clear_full_rows(piece, field);
    keeper.next = 0;
    define_features(field, keeper);
}

}  // namespace

void write_features_here(std::span<const Situation> situations, std::span<const std::size_t> starts,
                         std::span<const Move> moves, std::span<const int> features, float* rows) {
    Keeper keeper;
    for (const int feature : features) keeper.wanted[feature] = true;
    keeper.end = std::ranges::max(features) + 1;
    Landings landings;
    Stack stack;
    std::size_t next_situation = 0;
    for (std::size_t done = 0; done < moves.size(); done += Wide::kLanes) {
        const int lanes = static_cast<int>(std::min<std::size_t>(Wide::kLanes, moves.size() - done));
        for (int lane = 0; lane < lanes; ++lane) {
            while (starts[next_situation] == done + lane) stack = Stack(situations[next_situation++].board);
            landings.set(lane, stack, moves[done + lane].placement);
        }
        keep_features(landings, situations.front().rules.height, keeper);
        for (int lane = 0; lane < lanes; ++lane) {
            for (const int feature : features) *rows++ = keeper.values[feature][lane];
        }
    }
}

}  // namespace longbar::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace longbar {

HWY_EXPORT(write_features_here);

void python::write_features(std::span<const Situation> situations, std::span<const std::size_t> starts,
                            std::span<const Move> moves, std::span<const int> features, float* rows) {
    HWY_DYNAMIC_DISPATCH(write_features_here)(situations, starts, moves, features, rows);
}

}  // namespace longbar
#endif
