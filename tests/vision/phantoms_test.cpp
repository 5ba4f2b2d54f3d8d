#include "vision/cells/phantoms.hpp"

#include <gtest/gtest.h>

#include "tracking/cell_sets.hpp"

namespace longbar {
namespace {

constexpr Board kScrap{{0, 0, 0, 0, 0, 0, 0, 0, 0, row_bit(8)}};

// After half a second of these blocks and the scrap.
Board phantoms_among(Phantoms& phantoms, const Board& blocks, float contrast_of_scrap, const Board& covered = {}) {
    CellReadings readings;
    readings[8 * kColumns + 9].shades.contrast = contrast_of_scrap;
    Board found;
    for (int frame = 0; frame < 15; ++frame) found = phantoms.see(readings, either(blocks, kScrap), covered, 1 / 30.0);
    return found;
}

TEST(Phantoms, WhatHangsBesideThePieceIsNoBlockUntilOneCoversIt) {
    Phantoms phantoms;
    EXPECT_EQ(phantoms_among(phantoms, {}, 40), Board{});
    EXPECT_EQ(phantoms_among(phantoms, cells_of(spawn_placement(Piece::T)), 40), kScrap);
    EXPECT_EQ(phantoms_among(phantoms, {}, 40), kScrap);
    EXPECT_EQ(phantoms_among(phantoms, {}, 200), Board{});
    EXPECT_EQ(phantoms_among(phantoms, {}, 40), kScrap);
}

TEST(Phantoms, ABlockAboveABannerIsReal) {
    Phantoms phantoms;
    EXPECT_EQ(phantoms_among(phantoms, cells_of(spawn_placement(Piece::T)), 40, whole_rows(row_bit(11) - 1)), Board{});
}

TEST(Phantoms, ABlockThatAClearLeftFloatingIsReal) {
    Board blocks = cells_of(spawn_placement(Piece::T));
    blocks.columns[0] = row_bit(7) - 1;
    Phantoms phantoms;
    EXPECT_EQ(phantoms_among(phantoms, blocks, 40), Board{});
}

}  // namespace
}  // namespace longbar
