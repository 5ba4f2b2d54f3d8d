#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "core/drops.hpp"
#include "core/notation.hpp"
#include "core/piece_source.hpp"
#include "core/situation.hpp"
#include "core/text.hpp"
#include "nes/console.hpp"
#include "support/boards.hpp"
#include "support/consoles.hpp"

namespace longbar {
namespace {

Board plainly_without(const Board& board, Column rows) {
    Board kept;
    int target = kRows - 1;
    for (int row = kRows - 1; row >= 0; --row) {
        if ((rows & row_bit(row)) != 0) continue;
        for (int column = 0; column < kColumns; ++column) {
            if (board.filled(row, column)) kept.fill(target, column);
        }
        --target;
    }
    return kept;
}

RC_GTEST_PROP(Board, HeightsAndHolesMatchACellByCellCount, (std::uint64_t seed)) {
    Random random(seed);
    const Board board = random_board(random, kRows);
    for (int column = 0; column < kColumns; ++column) {
        int height = 0;
        int holes = 0;
        for (int row = 0; row < kRows; ++row) {
            if (board.filled(row, column)) height = std::max(height, kRows - row);
            if (!board.filled(row, column) && height > 0) ++holes;
        }
        RC_ASSERT(board.height(column) == height);
        RC_ASSERT(std::popcount(holes_of(board.columns[column])) == holes);
    }
}

RC_GTEST_PROP(Board, RemovingRowsMatchesACellByCellCopy, (std::uint64_t seed)) {
    Random random(seed);
    Board board = random_board(random, kRows);
    const Column rows = random.next() & kVisibleRows;
    const Board expected = plainly_without(board, rows);
    board.remove_rows(rows);
    RC_ASSERT(board == expected);
}

RC_GTEST_PROP(Drops, RestOnTheStackWithNothingAbove, (std::uint64_t seed)) {
    Random random(seed);
    const Board board = random_board(random, 15);
    const Piece piece = draw_uniformly(random);
    const MoveList moves = straight_drops(board, piece);
    RC_ASSERT(moves.size() == (PerPiece<std::size_t>{34, 34, 17, 9, 17, 34, 17}[index_of(piece)]));
    for (const Move move : moves) {
        RC_ASSERT(board.rests(move.placement));
        for (int up = 0; up <= move.placement.y; ++up) RC_ASSERT(board.fits(move.placement.moved(0, -up)));
    }
}

RC_GTEST_PROP(Notation, BoardsAndCellsReadBack, (std::uint64_t seed)) {
    Random random(seed);
    const Board board = random_board(random, 15);
    RC_ASSERT(parse_board(format_board(board)).value() == board);
    for (const Move move : straight_drops(board, draw_uniformly(random))) {
        RC_ASSERT(parse_cells(format_cells(move.placement)).value() == move.placement);
    }
}

TEST(Notation, RefusesWhatIsNoBoardOrPiece) {
    EXPECT_FALSE(parse_board(std::string(201, '0')));
    EXPECT_FALSE(parse_board(std::string(199, '0') + "2"));
    EXPECT_FALSE(parse_piece("X"));
    EXPECT_FALSE(parse_cells("19:0 19:1 19:2 19:4"));
    EXPECT_FALSE(parse_cells("19:7 19:8 19:9 19:10"));
}

// Nearly full boards, so that rows clear at every height, the top one with its fault too.
TEST(PlayMove, LeavesWhatTheConsoleLeaves) {
    Random random(4);
    int top_row_clears = 0;
    for (int count = 0; count < 3000; ++count) {
        Situation situation{.piece = draw_uniformly(random), .level = 18, .lines = random.between(120, 135)};
        const Placement placement =
            spawn_placement(situation.piece).turned(random.below(4)).moved(random.between(-3, 3), random.below(19));
        situation.board.columns.fill(kVisibleRows);
        for (int row = 0; row < kRows; ++row) {
            const bool touched = std::ranges::count(placement.cells(), row, &Cell::row) > 0;
            if (!touched || random.chance(0.4)) situation.board.columns[random.below(kColumns)] &= ~row_bit(row);
        }
        for (const Cell cell : placement.cells()) situation.board.columns[cell.column] &= ~row_bit(cell.row);

        Console console = console_at(situation);
        console.falling = placement;
        console.state = PlayState::Lock;
        while (console.state != PlayState::Spawn) console.step(0);
        Board locked = situation.board;
        locked.add(placement);
        top_row_clears += (locked.full_rows() & row_bit(0)) != 0 ? 1 : 0;

        ASSERT_EQ(play_move(situation, {placement}).points, console.score) << locked;
        ASSERT_EQ(format_board(situation.board), format_board(console.board())) << locked;
        ASSERT_EQ(situation.lines, console.lines);
        ASSERT_EQ(situation.level, console.level);
    }
    EXPECT_GT(top_row_clears, 50);
}

TEST(Scoring, LevelsRiseAsOnTheNes) {
    for (const auto& [start, first_rise] : {std::pair(0, 10), {9, 100}, {15, 100}, {16, 110}, {18, 130}, {19, 140}}) {
        EXPECT_EQ(level_at(start, first_rise - 1), start);
        EXPECT_EQ(level_at(start, first_rise), start + 1);
        EXPECT_EQ(level_at(start, first_rise + 10), start + 2);
    }
    int score = 0;
    for (int lines = 4; lines <= 232; lines += 4) score += clear_points(4, level_at(18, lines));
    EXPECT_EQ(score, 1'503'600);
}

TEST(Pieces, TheOddsAreThoseOfTheNesGenerator) {
    for (const Piece previous : kPieces) {
        PerPiece<int> counts{};
        NesGenerator generator;
        constexpr int kDraws = 32'767 * 8;
        for (int draw = 0; draw < kDraws; ++draw) {
            generator.step();
            NesGenerator drawing{generator.rng, static_cast<std::uint8_t>(draw),
                                 static_cast<std::uint8_t>(spawn_orientation(previous))};
            ++counts[index_of(drawing.draw())];
        }
        Random random(5);
        PerPiece<int> ours{};
        for (int draw = 0; draw < kDraws; ++draw) ++ours[index_of(draw_by_nes_odds(previous, random))];
        for (int piece = 0; piece < kPieceCount; ++piece) {
            EXPECT_NEAR(counts[piece] * 64.0 / kDraws, kNesOdds[index_of(previous)][piece], 0.05);
            EXPECT_NEAR(ours[piece] * 64.0 / kDraws, kNesOdds[index_of(previous)][piece], 0.2);
        }
    }
}

TEST(Text, FilesAsPeopleSaveThemBecomePlain) {
    EXPECT_EQ(plain_text("\xEF\xBB\xBFone\r\ntwo\rthree"), "one\ntwo\nthree");
    EXPECT_EQ(plain_text(std::string("\xFF\xFEo\0k\0", 6)), "ok");
    EXPECT_EQ(plain_text(std::string("\xFE\xFF\0\xE9\xD8\x3D\xDE\0", 8)), "é😀");
    EXPECT_EQ(plain_text(std::string("\xFF\xFE\0\xDEk\0\x3D\xD8", 8)), "\uFFFDk\uFFFD") << "half a pair, twice";
    EXPECT_EQ(with_commas(-1234567), "-1,234,567");
    EXPECT_FALSE(parse_integer("12x"));
    EXPECT_EQ(in_quotes("a\x1b[2J").find('\x1b'), std::string::npos);
}

}  // namespace
}  // namespace longbar
