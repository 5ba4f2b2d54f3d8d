#include "players/linear/features.hpp"

#include <algorithm>
#include <string>

#include "core/text.hpp"
#include "players/linear/features_inl.hpp"

namespace longbar {

namespace {

using One = HWY_NAMESPACE::Word<hwy::HWY_NAMESPACE::CappedTag<std::int32_t, 1>>;
using OneField = HWY_NAMESPACE::Field<One>;

struct Catalogue {
    std::vector<Feature> features;

    bool wants(const Feature& feature) {
        features.push_back(feature);
        return false;
    }
    static bool wants_more() { return true; }
    static void put(One /*value*/) {}
};

struct Counts {
    PerFeature<int> values{};
    int size = 0;

    static bool wants(const Feature& /*feature*/) { return true; }
    static bool wants_more() { return true; }
    void put(One value) { value.store(&values[size++]); }
};

struct FeatureSet {
    std::string_view name;
    std::string_view members;
};

// Weights files name these sets, so a set never changes.
constexpr std::array<FeatureSet, 6> kFeatureSets{{
    {"article", "landing_height lines row_transitions column_transitions holes wells_a total_height"},
    {"dellacherie", "landing_height eroded_cells row_transitions column_transitions holes wells_a"},
    {"el-tetris", "landing_height lines row_transitions column_transitions holes wells_a"},
    {"bcts", "dellacherie hole_depth rows_with_holes"},
    {"dt",
     "landing_height eroded_cells row_transitions column_transitions holes wells_b hole_depth rows_with_holes "
     "diversity"},
    {"rich",
     "dt lines max_height steps_1 steps_2 steps_3 bumpiness edge_heights second_heights third_heights min_height "
     "spread parity dips_1 dips_2 dips_3 more_dips_2 more_dips_3 peaks_1 peaks_2 pits_1 pits_2 notches stairs "
     "edge_dip_depth edge_dips_2 edges_level edges_one_up edges_one_down o_fits o_fits_twice sz_fit sz_fit_twice "
     "jl_fit t_fits flats sz_beds jl_hooks more_misfits any_hole top_hole_height top_lid cells_to_uncover "
     "cells_under_top_hole columns_with_holes next_line_cells next_line_gaps ceiling_1 ceiling_2 ceiling_4 ceiling_6 "
     "high_landing low_pairs"},
}};

Status add_features(std::string_view names, std::vector<int>& indices) {
    for (const std::string_view name : split_words(names)) {
        if (const auto* set = std::ranges::find(kFeatureSets, name, &FeatureSet::name); set != kFeatureSets.end()) {
            LONGBAR_CHECK(add_features(set->members, indices));
            continue;
        }
        const auto index = std::ranges::find(all_features(), name, &Feature::name) - all_features().begin();
        if (index == std::ssize(all_features())) {
            std::string sets;
            for (const FeatureSet& set : kFeatureSets) sets += fmt::format("{}, ", set.name);
            return fail("unknown features {}; expected {}or the name of one feature", in_quotes(name), sets);
        }
        if (std::ranges::count(indices, index) == 0) indices.push_back(static_cast<int>(index));
    }
    return {};
}

}  // namespace

std::span<const Feature> all_features() {
    static const std::vector<Feature> features = [] {
        Catalogue catalogue;
        HWY_NAMESPACE::define_features(OneField{}, catalogue);
        HWY_ASSERT(catalogue.features.size() <= kMaxFeatures);
        return catalogue.features;
    }();
    return features;
}

Result<std::vector<int>> parse_features(std::string_view text) {
    std::string names = lower_case(text);
    std::ranges::replace(names, ',', ' ');
    std::vector<int> indices;
    LONGBAR_CHECK(add_features(names, indices));
    if (indices.empty()) return fail("no features are named; expected a set such as article or dt");
    return indices;
}

PerFeature<int> count_features(const Board& board, Placement placement, int height) {
    const Cells cells = placement.cells();
    Board after = board;
    after.add(placement);
    const Column full = after.full_rows();
    after.remove_rows(full);

    OneField field{};
    for (int x = 0; x < kColumns; ++x) field.columns[x] = static_cast<int>(upside_down(after.columns[x]));
    field.measure_heights();
    field.piece_bottom = kRows - 1 - cells.back().row;
    field.piece_top = kRows - 1 - cells.front().row;
    field.lines = std::popcount(full);
    for (const Cell cell : cells) field.piece_cells_cleared += (full & row_bit(cell.row)) != 0 ? 1 : 0;
    field.cells = after.cell_count();
    field.height = height;

    Counts counts;
    HWY_NAMESPACE::define_features(field, counts);
    return counts.values;
}

}  // namespace longbar
