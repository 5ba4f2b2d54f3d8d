#include "vision/still.hpp"

#include <gmock/gmock.h>

#include "core/notation.hpp"
#include "draw/lettering.hpp"
#include "draw/scene_painter.hpp"
#include "footage/camera.hpp"
#include "footage/studio.hpp"
#include "vision/fields/grid.hpp"
#include "vision/geometry/rects.hpp"

namespace longbar {
namespace {

// A stack with every kind of block, and a T on its way down.
Scene scene_with(int level, int lines, int score) {
    Scene scene{.next = Piece::L, .level = level, .lines = lines, .score = score};
    for (int cell = 15 * kColumns; cell < kCells; ++cell)
        scene.blocks[cell] = cell % kColumns == 9 ? 0 : 1 + cell * 7 / 4 % 3;
    scene.draw(spawn_placement(Piece::T).moved(-1, 6));
    return scene;
}

std::string blocks_of(const Scene& scene) {
    Board board;
    for (int cell = 0; cell < kCells; ++cell) {
        if (scene.blocks[cell] != 0) board.fill(cell / kColumns, cell % kColumns);
    }
    return format_board(board);
}

std::vector<StillField> fields_in(const Picture& picture, const Camera& camera = {}) {
    Random grain(0);
    return read_still(camera.shoot(picture, picture.width, picture.height, grain).frame());
}

void expect_shown(const StillField& field, const Scene& scene) {
    EXPECT_EQ(format_board(field.board.value_or(Board{})), blocks_of(scene));
    EXPECT_EQ(std::tie(field.next, field.level, field.lines, field.score),
              std::tie(scene.next, scene.level, scene.lines, scene.score));
}

StillField only_field(const Script& script, const Display& display) {
    const auto fields = fields_in(Studio(script, 1).paint({&display, 1}));
    EXPECT_EQ(fields.size(), 1);
    return fields.empty() ? StillField{} : fields[0];
}

TEST(Still, FindsAFieldWithoutWallsWhereItIsInLineWithTheOthers) {
    Studio studio({.seed = 1, .panels = Panels::Beside, .height = 1080}, 8);
    const Scene scene = scene_with(18, 40, 45'600);
    Picture picture = studio.paint(std::vector<Display>(8, {.scene = scene}));
    const Rect bare = studio.field(5);
    picture.outline(bare, {}, bare.width / kColumns);
    const auto fields = fields_in(picture);
    ASSERT_EQ(fields.size(), 8);
    for (const StillField& field : fields) EXPECT_EQ(format_board(field.board.value_or(Board{})), blocks_of(scene));
}

TEST(Still, TellsEachOfEightPlayersCountersFromTheirLookAlikes) {
    for (const Panels panels : {Panels::Above, Panels::Beside, Panels::Inset}) {
        const auto style = static_cast<ScoreStyle>(static_cast<int>(ScoreStyle::Hidden) + static_cast<int>(panels));
        Studio studio({.seed = 1,
                       .panels = panels,
                       .score_style = style,
                       .picture_behind = true,
                       .look_alikes = true,
                       .height = 1080},
                      8);
        std::vector<Display> displays(8);
        for (int i = 0; i < 8; ++i) displays[i].scene = scene_with(19 + i, 130 + 11 * i, 456'780 + 61'020 * i);
        const auto fields = fields_in(studio.paint(displays));
        ASSERT_EQ(fields.size(), 8);
        int blanks = 0;
        for (int i = 0; i < 8; ++i) {
            SCOPED_TRACE(fmt::format("panels {}, player {}", static_cast<int>(panels), i + 1));
            StillField field = fields[i];
            blanks += field.score ? 0 : 1;
            field.score = field.score.value_or(displays[i].scene.score);
            expect_shown(field, displays[i].scene);
        }
        EXPECT_LE(blanks, 1);
    }
}

TEST(Still, ReadsTetrisGymsScoresAndFourDigitsOfLines) {
    const Scene scene = scene_with(29, 234, 2'345'670);
    for (const ScoreStyle style : {ScoreStyle::Letters, ScoreStyle::SevenDigits})
        expect_shown(only_field({.seed = 2, .score_style = style, .height = 480}, {scene}), scene);
    const StillField hidden = only_field({.seed = 2, .score_style = ScoreStyle::Hidden}, {scene_with(99, 1023, 1)});
    EXPECT_EQ(hidden.score, std::nullopt);
    EXPECT_EQ(hidden.lines, 1023);
}

TEST(Still, CountsALetterInTheLinesOnFromNine) {
    const StillField field = only_field({.seed = 3, .height = 480}, {scene_with(138, 1420, 999'999)});
    EXPECT_EQ(field.lines, 1420);
    EXPECT_THAT(field.level, testing::AnyOf(std::nullopt, testing::Ge(138)));
}

TEST(Still, ReadsOurOwnPictureFromAnyAngleAndInAMirror) {
    const Scene scene = scene_with(18, 11, 51'300);
    ScenePainter painter(2);
    const Picture& picture = painter.paint(scene);
    for (const Quad& corners : {corners_of({0, 0, 512, 480}), Quad{{{60, 10}, {500, 70}, {440, 470}, {5, 410}}},
                                Quad{{{500, 20}, {20, 50}, {30, 440}, {490, 475}}}}) {
        const auto fields = fields_in(picture, {.warp = Warp::between({0, 0, 512, 480}, corners)});
        ASSERT_EQ(fields.size(), 1);
        expect_shown(fields[0], scene);
    }
}

TEST(Still, TakesNoLetteringForBlocks) {
    const Scene scene = scene_with(18, 11, 51'300);
    Picture picture = ScenePainter(2).paint(scene);
    draw_text(picture, "PAUSE", 230, 128, 18, {90, 140, 250});
    expect_shown(fields_in(picture).at(0), scene);
}

TEST(Still, FindsTheFloorUnderFullRows) {
    Scene scene = scene_with(18, 11, 51'300);
    scene.block(16, 9) = scene.block(17, 9) = 1;
    expect_shown(fields_in(ScenePainter(2).paint(scene), {.blur = 1.2F}).at(0), scene);
}

TEST(Still, TakesStripesAtTheBottomForARaisedFloor) {
    Scene scene{.next = Piece::L, .level = 18};
    scene.draw(spawn_placement(Piece::T).moved(-1, 4));
    Studio studio({.seed = 4, .height = 480}, 1);
    Picture picture = studio.paint({{Display{scene}}});
    Random random(1);
    const Palette palette = bright_palette(random);
    for (int cell = 12 * kColumns; cell < kCells; ++cell) {
        paint_curtain(picture, tile_at(studio.field(0), cell), palette);
        scene.blocks[cell] = 1;
    }
    expect_shown(fields_in(picture).at(0), scene);
}

TEST(Still, KeepsItsRowsWhereAPanelOpensIntoTheTopOfTheField) {
    const Scene scene = scene_with(18, 11, 51'300);
    Studio studio({.seed = 4, .height = 480}, 1);
    Picture picture = studio.paint({{Display{scene}}});
    const Rect panel = cells_at(studio.field(0), {2.5F, -3.6F, 5, 3.7F});
    picture.fill(cells_at(studio.field(0), {-1, -4.5F, 12, 4.2F}), {150, 150, 150});
    picture.fill(panel, {});
    EXPECT_EQ(format_board(fields_in(picture).at(0).board.value()), blocks_of(scene));
}

TEST(Grid, KnowsWhenItsStackGoesOnBesideItOrBelowIt) {
    const Rect field{40, 20, 160, 320};
    Picture picture(240, 380);
    Random random(0);
    const Palette colours = bright_palette(random);
    for (const int cell : {180, 190, 191, 198, 199}) BlockStyle{}.paint(picture, tile_at(field, cell), 1, colours);
    const Shot shot = Camera{}.shoot(picture, picture.width, picture.height, random);
    const Frame frame = shot.frame();
    EXPECT_FALSE(has_blocks_outside({frame}, field));
    for (const Point off : {Point{1, 0}, Point{-1, 0}, Point{0, -1}})
        EXPECT_TRUE(has_blocks_outside({frame}, cells_at(field, {off.x, off.y, kColumns, kRows})));
}

TEST(Still, TakesNoEdgeOfAPictureBehindTheFieldForBlocks) {
    const Scene scene = scene_with(18, 11, 51'300);
    for (const float edge : {14.3F, 14.45F, 14.6F}) {
        Picture picture = ScenePainter(3).paint(scene);
        picture.fill(cells_at(place::kField.scaled(3), {0, 9, kColumns, edge - 9}), {44, 46, 8});
        expect_shown(fields_in(picture).at(0), scene);
    }
}

TEST(Still, HasCountersButNoBoardUnderTheCurtain) {
    const StillField field =
        only_field({.seed = 4, .height = 480}, {.scene = scene_with(18, 44, 57'131), .curtain_rows = kRows});
    EXPECT_EQ(field.board, std::nullopt);
    EXPECT_EQ(field.score, 57'131);
}

TEST(Still, LeavesBlankWhatTwoBareNumbersCouldBe) {
    const Scene scene = scene_with(18, 11, 51'300);
    Picture picture = ScenePainter(2).paint(scene);
    for (const Rect rest : {Rect{0, 0, 512, 84}, Rect{0, 0, 180, 480}, Rect{364, 0, 148, 480}}) picture.fill(rest, {});
    draw_text(picture, "011", 124, 100, 16, palette::kWhite);
    EXPECT_EQ(fields_in(picture).at(0).lines, 11);
    draw_text(picture, "228", 372, 300, 16, palette::kWhite);
    EXPECT_EQ(fields_in(picture).at(0).lines, std::nullopt);
}

TEST(Still, FindsNoFieldInShapesOrInTheSmallestPicture) {
    for (int seed = 0; seed < 8; ++seed) {
        Random random(seed);
        Picture picture(seed == 0 ? 16 : 320, seed == 0 ? 16 : 240);
        paint_shapes(picture, {0, 0, 1.0F * picture.width, 1.0F * picture.height}, 1, random);
        EXPECT_THAT(fields_in(picture), testing::IsEmpty()) << seed;
    }
}

TEST(Still, FindsAPreviewCloseUnderItsCaption) {
    const Rect field{20, 100, 240, 480};
    Picture picture(280, 600);
    picture.outline(field.grown(2), palette::kWhite, 4);
    Random random(0);
    const Palette colours = bright_palette(random);
    for (int cell = 191; cell < kCells; ++cell) BlockStyle{}.paint(picture, tile_at(field, cell), 1, colours);
    for (const int cell : {4, 5, 6, 15}) BlockStyle{}.paint(picture, tile_at({20, 36, 240, 480}, cell), 1, colours);
    draw_text(picture, "NEXT", 120, 13, 16, palette::kWhite);
    EXPECT_EQ(fields_in(picture).at(0).next, Piece::T);
}

// A field, with a caption and a number above it that `write` puts in.
std::optional<int> score_written(const std::function<void(Picture&)>& write) {
    const Rect field{20, 100, 240, 480};
    Picture picture(280, 600);
    picture.outline(field.grown(2), palette::kWhite, 4);
    Random random(0);
    const Palette colours = bright_palette(random);
    for (int cell = 191; cell < kCells; ++cell) BlockStyle{}.paint(picture, tile_at(field, cell), 1, colours);
    draw_text(picture, "SCORE", 90, 20, 16, palette::kWhite);
    write(picture);
    return fields_in(picture).at(0).score;
}

TEST(Still, TakesNoSmallPrintBeforeAScoreForADigit) {
    for (const std::string label : {"R", "P", "T"}) {
        const auto write = [&](Picture& picture) {
            draw_text(picture, label, 70, 52, 9, palette::kWhite);
            draw_text(picture, "0114535", 82, 48, 16, palette::kWhite);
        };
        EXPECT_EQ(score_written(write), 114'535) << label;
    }
}

TEST(Still, KeepsALetterOfFullHeightAsTheFirstDigitOfAScore) {
    for (const char letter : {'A', 'F', 'H', 'J', 'M', 'T'}) {
        const auto write = [&](Picture& picture) {
            draw_text(picture, fmt::format("{}14535", letter), 82, 48, 16, palette::kWhite);
        };
        EXPECT_EQ(score_written(write), (10 + letter - 'A') * 100'000 + 14'535) << letter;
    }
}

TEST(Still, JoinsDigitsAcrossACommaOfFullWidthWhereverTheyStand) {
    for (const float left : {40, 41, 42, 43, 44}) {
        const auto write = [&](Picture& picture) {
            draw_text(picture, "153", left, 48, 24, palette::kWhite);
            draw_text(picture, "201", left + 99, 48, 24, palette::kWhite);
        };
        EXPECT_EQ(score_written(write), 153'201) << left;
    }
}

TEST(Still, TellsAGhostFromBlocksOfItsShape) {
    for (const bool ghost : {false, true}) {
        Scene scene = scene_with(18, 11, 51'300);
        const Placement landing = spawn_placement(Piece::T).moved(-1, 13);
        Scene shown = scene;
        shown.draw(landing);
        Picture picture = ScenePainter(2).paint(shown);
        for (const Cell cell : landing.cells()) {
            const Rect tile = tile_at(place::kField.scaled(2), cell.row * kColumns + cell.column);
            for (int i = 0; ghost && i < 16 * 16; ++i)
                picture.blend(static_cast<int>(tile.x) + i % 16, static_cast<int>(tile.y) + i / 16, {}, 0.65F);
        }
        expect_shown(fields_in(picture).at(0), ghost ? scene : shown);
    }
}

TEST(Still, TakesNoChartForAField) {
    const Rect chart{20, 20, 160, 320};
    const auto fields_with = [&](bool rule) {
        Picture picture(200, 360);
        picture.outline(chart.grown(2), palette::kWhite, 4);
        Random random(0);
        const Palette colours = bright_palette(random);
        for (int cell = 0; cell < kCells; ++cell) {
            const int row = cell / kColumns;
            if ((rule && row == 4) || kRows - row <= cell % kColumns / 2)
                BlockStyle{}.paint(picture, tile_at(chart, cell), 2, colours);
        }
        return fields_in(picture).size();
    };
    EXPECT_EQ(fields_with(false), 1);
    EXPECT_EQ(fields_with(true), 0);  // no row of a game is full in mid-air
}

TEST(Numbers, AFiveThatMayBeAnSIsReadOnlyWhereTheLinesRuleOutMillions) {
    Word word{.glyphs = std::vector<Glyph>(6)};
    for (Glyph& glyph : word.glyphs) glyph.chances[kGlyphs.find('5')] = 0.6F;
    word.glyphs[0].chances[kGlyphs.find('S')] = 0.4F;
    EXPECT_EQ(value_of(word, Counter::Score, 90), 555'555);
    EXPECT_EQ(value_of(word, Counter::Score, 300), std::nullopt);
}

TEST(Layout, RefusesCornersThatAreOutOfOrder) {
    const auto layout =
        parse_layout(R"({"fields": [{"field": [0, 0, 80, 160], "corners": [0, 0, 80, 0, 0, 160, 80, 160]}]})");
    ASSERT_FALSE(layout);
    EXPECT_THAT(layout.error().message, testing::HasSubstr("corners"));
}

}  // namespace
}  // namespace longbar
