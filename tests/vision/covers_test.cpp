#include "vision/cells/covers.hpp"

#include <gtest/gtest.h>

#include "tracking/cell_sets.hpp"

namespace longbar {
namespace {

constexpr double kFrame = 1 / 30.0;
constexpr Board kFloor = whole_rows(row_bit(kRows - 1));

Board covered_in(Covers& covers, const Board& junk, const Board& blocks) {
    CellReadings readings;
    for (int cell = 0; cell < kCells; ++cell) {
        const auto is_in = [&](const Board& cells) { return cells.filled(cell / kColumns, cell % kColumns); };
        if (is_in(junk)) readings[cell] = {.kind = CellKind::Junk, .shades = {90, 60}};
        if (is_in(either(blocks, kFloor))) readings[cell] = {CellKind::Block, 1, {}, 1, {10, 200}};
    }
    return covers.see(readings, FieldCells(readings), kFrame);
}

TEST(Covers, WhatAPieceFallsInFrontOfIsNoCoverUntilItHasGone) {
    const Board logo = whole_rows(row_bit(5) | row_bit(6) | row_bit(7));
    Covers covers;
    EXPECT_EQ(covered_in(covers, logo, {}), logo);
    EXPECT_EQ(covered_in(covers, logo, cells_of(spawn_placement(Piece::T).moved(0, 12))), logo);
    covered_in(covers, logo, cells_of(spawn_placement(Piece::T).moved(0, 5)));
    EXPECT_EQ(covered_in(covers, logo, {}), Board{});
    covered_in(covers, {}, {});
    EXPECT_EQ(covered_in(covers, logo, {}), logo);
}

TEST(Covers, APreviewInACornerIsCoveredAlsoWhileItLooksLikeBlocks) {
    Board preview;
    for (const int column : {8, 9}) preview.columns[column] = row_bit(0) | row_bit(1);
    Covers covers;
    EXPECT_EQ(covered_in(covers, {}, preview), Board{});
    for (int frame = 0; frame < 30; ++frame) covered_in(covers, preview, {});
    EXPECT_TRUE(is_within(preview, covered_in(covers, {}, preview)));
    for (int frame = 0; frame < 30; ++frame) covered_in(covers, {}, {});
    EXPECT_EQ(covered_in(covers, {}, preview), Board{});
}

}  // namespace
}  // namespace longbar
