#include <gmock/gmock.h>

#include <set>

#include "core/drops.hpp"
#include "core/notation.hpp"
#include "core/text.hpp"
#include "net/cnn_encoding.hpp"
#include "support/boards.hpp"

namespace longbar {
namespace {

std::string drawn(const CnnPicture& picture, int plane) {
    std::string text;
    for (int row = 0; row < kPictureSide; ++row) {
        for (int column = 0; column < kPictureSide; ++column) text += picture.lit(plane, row, column) ? '#' : '.';
        text += '\n';
    }
    return text;
}

TEST(Picture, EachPieceHasItsOwnPlaceAndGapsAreFilled) {
    const Board board = drawn_board(
        "##......#."
        "#.#.#...#."
        "..########");
    CnnPicture all;
    for (const Piece piece : kPieces) {
        const CnnPicture one = picture_of({.board = board, .piece = piece, .next = Piece::I}, CnnInput::Article);
        for (int column = 0; column < kPictureSide; ++column) all.planes[0][column] |= one.planes[0][column];
        EXPECT_EQ(std::ranges::count(drawn(one, 0), '#'), 4 + 18);
        EXPECT_EQ(one.planes[1], CnnPicture{}.planes[1]);
    }
    const std::string blank(20, '.');
    const std::string three_blank = blank + "\n" + blank + "\n" + blank + "\n";
    EXPECT_EQ(drawn(all, 0),
              "####..............##\n"
              ".................##.\n" +
                  three_blank +
                  "###..............###\n"
                  "..#...............#.\n" +
                  three_blank +
                  "###..............##.\n"
                  "#.................##\n" +
                  three_blank +
                  ".##.................\n"
                  ".##.................\n"
                  ".....##......#......\n"
                  ".....###.#...#......\n"
                  ".....##########.....\n");
}

TEST(Picture, TheFullInputAddsHolesNextPieceAndSpeed) {
    Situation situation{.board = drawn_board("#........."
                                             ".#........"),
                        .next = Piece::O,
                        .level = 19};
    const CnnPicture picture = picture_of(situation, CnnInput::Full);
    EXPECT_EQ(picture.planes[0], picture_of(situation, CnnInput::Article).planes[0]);
    EXPECT_THAT(drawn(picture, 1), testing::EndsWith(".##.................\n"
                                                     ".##.................\n"
                                                     "....................\n"
                                                     "....................\n"
                                                     ".....#.............#\n"));
    situation = {.level = 12};
    EXPECT_THAT(drawn(picture_of(situation, CnnInput::Full), 1), testing::EndsWith("\n##..................\n"));
}

// The cells of each rotation in its 4x4 box, as row and column digits, in the order of Piece.
constexpr PerPiece<std::array<std::string_view, 4>> kBoxes{{
    {"10 11 12 21", "01 10 11 21", "01 10 11 12", "01 11 12 21"},
    {"10 11 12 22", "01 11 20 21", "00 10 11 12", "01 02 11 21"},
    {"10 11 21 22", "02 11 12 21", "10 11 21 22", "02 11 12 21"},
    {"11 12 21 22", "11 12 21 22", "11 12 21 22", "11 12 21 22"},
    {"11 12 20 21", "01 11 12 22", "11 12 20 21", "01 11 12 22"},
    {"10 11 12 20", "00 01 11 21", "02 10 11 12", "01 11 21 22"},
    {"20 21 22 23", "02 12 22 32", "20 21 22 23", "02 12 22 32"},
}};

TEST(Actions, FollowTheBoxesOfTheArticle) {
    for (const Piece piece : kPieces) {
        for (int action = 0; action < kActions; ++action) {
            const auto box = split_words(kBoxes[index_of(piece)][action / 11]);
            Cells cells;
            for (int i = 0; i < 4; ++i) {
                cells[i] = {kRows - 1 + box[i][0] - box[3][0], action % 11 + (box[i][1] - '0') - 2};
            }
            const bool inside = std::ranges::all_of(cells, [](Cell c) { return c.column >= 0 && c.column < kColumns; });
            if (!inside) continue;
            EXPECT_EQ(action_of(placement_of(cells).value()), action % (11 * orientation_count(piece)))
                << letter_of(piece) << action;
        }
    }
}

TEST(Actions, EveryStraightDropHasItsOwn) {
    Random random(1);
    for (int round = 0; round < 70; ++round) {
        const Board board = random_board(random, kRows);
        const Piece piece = kPieces[round % kPieceCount];
        const MoveList drops = straight_drops(board, piece);
        std::set<int> actions;
        for (const Move& move : drops) actions.insert(action_of(move.placement));
        EXPECT_EQ(actions.size(), drops.size());
    }
}

}  // namespace
}  // namespace longbar
