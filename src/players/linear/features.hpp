#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/board.hpp"
#include "core/result.hpp"

namespace longbar {

inline constexpr int kMaxFeatures = 96;
inline constexpr int kMaxFeatureTotal = 65'535;  // of all counts of one move, so that a rating fits 32 bits
inline constexpr bool kOfMove = true;

// Something to count about a move or the board that it leaves. features_inl.hpp defines them all.
struct Feature {
    std::string_view name;
    std::string_view meaning;
    bool of_move = false;
    int parts = 1;  // it is counted in whole numbers, of which this many make 1: landing_height counts half rows
};

// A feature's place in this list is its index everywhere. Files use names, so the order may change.
std::span<const Feature> all_features();

// The features that a text names: sets (article, dellacherie, el-tetris, bcts, dt, rich) or single features, split
// by commas.
Result<std::vector<int>> parse_features(std::string_view text);

template <class T>
using PerFeature = std::array<T, kMaxFeatures>;

// Every feature's count for one move, on a board of `height` rows. Full rows are removed plainly, and cells above
// row 0 count for the landing alone. This is the plain twin of the kernels: one board, no dispatch.
PerFeature<int> count_features(const Board& board, Placement placement, int height = kRows);

// A column as the features read it: the visible rows, with the floor in bit 31.
constexpr std::uint32_t upside_down(Column column) {
    std::uint32_t bits = column & kVisibleRows;
    bits = (bits >> 1 & 0x55555555) | (bits & 0x55555555) << 1;
    bits = (bits >> 2 & 0x33333333) | (bits & 0x33333333) << 2;
    bits = (bits >> 4 & 0x0F0F0F0F) | (bits & 0x0F0F0F0F) << 4;
    return __builtin_bswap32(bits);
}
static_assert(upside_down(0b1101) == 0xB0000000);

}  // namespace longbar
