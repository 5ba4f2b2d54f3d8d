#include "vision/video_reader.hpp"

#include <gmock/gmock.h>

#include "draw/scene_painter.hpp"
#include "footage/marks.hpp"
#include "host/shipped_players.hpp"
#include "vision/geometry/rects.hpp"

namespace longbar {
namespace {

using testing::Contains;
using testing::HasSubstr;

Footage footage_of(const Script& script) { return {script, **load_player("dt10")}; }

// `retouch` changes a frame after it has been drawn.
using Retouch = std::function<void(int frame, Shot&)>;

GamesRead read_retouched(Footage& footage, const Retouch& retouch, const api::ReadVideoRequest& request = {}) {
    const auto shoot = [&](int frame) {
        Shot shot = footage.shoot(frame);
        if (retouch) retouch(frame, shot);
        return shot;
    };
    return read_shots(footage.frames(), 1 / footage.seconds_at(1), shoot, request);
}

GamesRead expect_all_read(const Script& script, const api::ReadVideoRequest& request = {},
                          const Retouch& retouch = {}) {
    Footage footage = footage_of(script);
    GamesRead read = read_retouched(footage, retouch, request);
    Marks marks;
    marks.add(footage, read.records);
    EXPECT_GT(marks.placements, 0);
    EXPECT_EQ(marks.found, marks.placements) << describe(marks);
    EXPECT_EQ(marks.invented + marks.counters_wrong, 0) << describe(marks);
    EXPECT_GE(marks.counters_read, (script.lines < 1000 ? 0.9 : 0.6) * marks.counters) << describe(marks);
    return read;
}

constexpr Script kBroadcast{.seed = 1,
                            .players = 2,
                            .pieces = 7,
                            .level = 29,
                            .lines = 40,
                            .score = 45'600,
                            .panels = Panels::Beside,
                            .score_style = ScoreStyle::Commas,
                            .look_alikes = true,
                            .height = 360,
                            .fps = 20};

TEST(VideoReader, ReadsFieldsWithPicturesBehindThemAndLookAlikesAround) {
    Script script = kBroadcast;
    script.picture_behind = true;
    expect_all_read(script);
}

TEST(VideoReader, ReadsPanelsInsideTheField) {
    Script script = kBroadcast;
    script.panels = Panels::Inset;
    script.score_style = ScoreStyle::Grouped;
    expect_all_read(script);
}

TEST(VideoReader, KeepsAPlayersNumberThroughACloseUp) {
    Script script = kBroadcast;
    script.pieces = 20;
    script.close_up = true;
    expect_all_read(script);
}

TEST(VideoReader, TakesNoCounterFromANeighbourWhoseGameIsOver) {
    Studio studio({.seed = 1, .panels = Panels::Beside, .height = 360}, 2);
    Scene scene{.next = Piece::L, .level = 18, .lines = 40, .score = 45'600};
    for (int cell = 16 * kColumns; cell < kCells; ++cell) scene.blocks[cell] = cell % kColumns == 9 ? 0 : 1;
    VideoReader reader;
    Random grain(0);
    for (int second = 0; second < 8; ++second) {
        const std::array<Display, 2> displays{{{.scene = scene, .curtain_rows = second < 1 ? 0 : kRows}, {scene}}};
        Picture picture = studio.paint(displays);
        const Rect right = studio.field(1);
        picture.fill({right.right() + right.width / 10, 0, right.width, studio.bounds().height}, {});
        const Shot shot = Camera().shoot(picture, picture.width, picture.height, grain);
        reader.watch({{{shot.frame(), {second, 1.0 * second}}}});
        EXPECT_THAT(reader.fields_in_play().back().boxes(Counter::Lines), testing::IsEmpty()) << second;
    }
    EXPECT_EQ(reader.fields_in_play().size(), 1);
}

// For three seconds the whole picture is black, or only the field is filled with stripes.
GamesRead read_from_the_third_second(bool after_black) {
    const Script script{.seed = 3, .pieces = 12, .level = 29, .fps = 20};
    Footage footage = footage_of(script);
    return read_retouched(footage, [&](int frame, Shot& shot) {
        for (int i = 0; frame < 3 * script.fps && i < shot.width * shot.height; ++i) {
            const int x = i % shot.width;
            const int y = i / shot.width;
            if (after_black || (x >= 96 && x < 176 && y >= 168 && y < 208))
                shot.planes[0][i] = after_black ? 0 : 40 * (x % 5);
        }
    });
}

TEST(VideoReader, ReportsTheTimeBeforeAFieldThatWasFoundLate) {
    const GamesRead read = read_from_the_third_second(false);
    ASSERT_EQ(read.unread.size(), 1);
    EXPECT_LT(read.unread[0].from, 1.8);
    EXPECT_NEAR(read.unread[0].to, 3.5, 1);
}

TEST(VideoReader, ReportsNothingBeforeACutIntoAGame) {
    const GamesRead read = read_from_the_third_second(true);
    ASSERT_EQ(read.records.size(), 1);
    EXPECT_GE(read.records[0].turns.size(), 8);
    EXPECT_TRUE(read.unread.empty());
}

TEST(VideoReader, TurnsEveryFieldOfAMirroredBroadcastRound) {
    Script script = kBroadcast;
    script.mirrored = true;
    EXPECT_THAT(expect_all_read(script).warnings, Contains(HasSubstr("player 2 is mirrored")));
}

TEST(VideoReader, TurnsAFieldRoundThatIsFoundLateInAMirroredPicture) {
    Script script = kBroadcast;
    script.mirrored = true;
    script.pieces = 18;
    Footage footage = footage_of(script);
    const GamesRead read = read_retouched(footage, [&](int frame, Shot& shot) {
        for (int y = 0; frame < 5 * script.fps && y < shot.height; ++y)
            std::fill_n(&shot.planes[0][y * shot.width], shot.width / 2, 0);
    });
    ASSERT_EQ(read.records.size(), 2);
    EXPECT_GE(read.records[1].turns.size(), 6);
    EXPECT_TRUE(read.records[1].turns.back().lines);
    Marks marks;
    marks.add(footage, read.records);
    EXPECT_EQ(marks.invented + marks.counters_wrong, 0) << describe(marks);
}

TEST(VideoReader, FindsAFieldWhoseFirstPieceHangsOutOfSightBeforeThatPieceIsGone) {
    Footage footage = footage_of({.seed = 3, .pieces = 4, .level = 29});
    for (const int start : {0, 14}) {  // frames, so that the piece falls in an odd batch and in an even one
        const GamesRead read = read_shots(footage.frames() - start, 30, [&](int frame) {
            Shot shot = footage.shoot(start + frame);
            for (int y = 48; y < 64; ++y) std::fill_n(&shot.planes[0][y * shot.width + 96], 80, 0);
            return shot;
        });
        EXPECT_EQ(turn_count(read.records), 4) << start;
    }
}

// A reader that is shown one picture after another.
class Slides {
public:
    FieldReading show(const Picture& picture, double seconds) {
        Random unused(0);
        const Shot shot = Camera{}.shoot(picture, picture.width, picture.height, unused);
        return reader.watch({{TimedFrame{shot.frame(), {++frame_, seconds}}}}).at(0).readings.at(0);
    }

    VideoReader reader;

private:
    int frame_ = 0;
};

TEST(VideoReader, SeesADimPreviewChange) {
    Studio studio({.seed = 3}, 1);
    Display display{{.next = Piece::T, .level = 18}};
    display.scene.draw(spawn_placement(Piece::T).moved(0, 4));
    Slides slides;
    double seconds = 0;
    slides.show(studio.paint({&display, 1}), seconds);
    for (const Piece piece : {Piece::J, Piece::S, Piece::Z, Piece::L}) {
        display.scene.next = piece;
        Picture picture = studio.paint({&display, 1});
        for (int i = 0; i < 32 * 32; ++i) {
            Rgb& pixel =
                picture.at(static_cast<int>(place::kNext.x) + i % 32, static_cast<int>(place::kNext.y) + i / 32);
            pixel = {0, 0, static_cast<std::uint8_t>(std::max({pixel.red, pixel.green, pixel.blue}) > 40 ? 56 : 0)};
        }
        EXPECT_EQ(slides.show(picture, seconds += 0.1).next, piece);
    }
}

// Each block has a dark seam down its middle, and a bright line halves the well, so the half looks like a field too.
TEST(VideoReader, KeepsItsGridWhereOneOfHalfTheWidthFitsTheBlocks) {
    const Rect field{40, 20, 200, 400};
    const auto picture_with = [&](bool line) {
        Picture picture(280, 440);
        picture.outline(field.grown(2), {200, 200, 200}, 4);
        Random random(0);
        const Palette palette = bright_palette(random);
        for (int cell = 10 * kColumns; cell < kCells; ++cell) {
            const Rect tile = tile_at(field, cell);
            if (cell % kColumns > 3) continue;
            BlockStyle{}.paint(picture, tile, 2, palette);
            if (line) picture.fill(part_of(tile, 16, 1, {7, 0, 1, 1}), {});
        }
        if (line) picture.fill(cells_at(field, {5.1F, 0, 0.2F, kRows}), {200, 200, 200});
        return picture;
    };
    Slides slides;
    for (int second = 0; second < 12; ++second) {
        slides.show(picture_with(second > 0), second);
        ASSERT_EQ(slides.reader.fields_in_play().size(), 1) << second;
        EXPECT_GT(likeness(slides.reader.fields_in_play()[0].field, field), 0.95F) << second;
    }
}

// A field without walls, in cells of 16 pixels. A bar and the picture's right edge make a well that is not its own.
Picture unwalled_stack(int first_column, int floor_row) {
    Picture picture(480, 320);
    picture.fill({316, 100, 3, 60}, {200, 200, 200});
    Random random(0);
    const Palette palette = bright_palette(random);
    for (int row = floor_row - 1; row <= floor_row; ++row) {
        for (int column = first_column; column < 6; ++column)
            BlockStyle{}.paint(picture, {320 + 16.0F * column, 16.0F * row, 16, 16}, 1, palette);
    }
    return picture;
}

std::vector<FieldView> views_of(VideoReader& reader, const Picture& picture, int second) {
    Random unused(0);
    const Shot shot = Camera{}.shoot(picture, picture.width, picture.height, unused);
    return reader.watch({{TimedFrame{shot.frame(), {second, 1.0 * second}}}});
}

TEST(VideoReader, TakesNoGridWithoutWallsWhoseStackFloatsOrGoesOnBesideIt) {
    const auto fields_in = [](const Picture& picture) {
        VideoReader reader;
        views_of(reader, picture, 0);
        return reader.fields_in_play().size();
    };
    EXPECT_EQ(fields_in(unwalled_stack(0, 19)), 1);
    EXPECT_EQ(fields_in(unwalled_stack(-3, 19)), 0);
    EXPECT_EQ(fields_in(unwalled_stack(0, 17)), 0);
}

TEST(VideoReader, TakesBackAGridWithoutWallsThatLaterBlocksContradict) {
    VideoReader reader;
    const int id = views_of(reader, unwalled_stack(0, 19), 0).at(0).id;
    views_of(reader, unwalled_stack(-3, 19), 1);
    EXPECT_EQ(reader.fields_in_play().size(), 1);  // one picture may mislead
    EXPECT_EQ(views_of(reader, unwalled_stack(-3, 19), 2).at(0).retracts, id);
    EXPECT_TRUE(reader.fields_in_play().empty());
}

TEST(VideoReader, TakesNoEmptyFieldLateInAGameForItsStart) {
    // The score's first place is the letter O, which passes for 0, so the score must stay blank.
    Footage footage =
        footage_of({.seed = 2, .pieces = 8, .lines = 300, .score = 2'412'340, .score_style = ScoreStyle::Letters});
    const GamesRead read = read_footage(footage);
    ASSERT_EQ(turn_count(read.records), 8);
    EXPECT_EQ(read.records[0].turns[0].lines, 300);
    EXPECT_EQ(read.records[0].turns[0].score, std::nullopt);
}

TEST(VideoReader, FollowsAScoreAsItGainsAComma) {
    Script script = kBroadcast;
    script.players = 1;
    script.pieces = 12;
    script.lines = script.score = 0;
    EXPECT_GT(summary_of(expect_all_read(script).records.at(0)).score, 1000);
}

TEST(VideoReader, ReadsPastBlocksInThePictureBehindTheField) {
    const auto add_blocks = [](int frame, Shot& shot) {
        for (const int cell : {60, 61, 89, 108}) {
            const Rect tile = tile_at({96, 48, 80, 160}, cell);
            for (int i = 0; i < 49 && frame > 15; ++i) {
                const int row = i / 7;
                std::uint8_t& luma = shot.planes[0][(tile.y + row) * shot.width + tile.x + i % 7];
                luma = luma < 10 ? 90 : luma;
            }
        }
    };
    expect_all_read({.seed = 3, .pieces = 8, .level = 19}, {}, add_blocks);
}

constexpr Script kCapture{.seed = 1, .pieces = 7, .level = 29, .height = 480, .fps = 20};

TEST(VideoReader, ReadsAContrastyInterlacedCapture) {
    Script script = kCapture;
    script.interlaced = true;
    script.signal = {.luma_blur = 0.2F, .chroma_blur = 1, .crawl = 0.4F, .ringing = 1.2F, .crush = 25, .gamma = 1.9F};
    expect_all_read(script);
}

TEST(VideoReader, ReadsAScreenWhoseMaskShows) {
    Script script = kCapture;
    script.mask = 0.55F;
    expect_all_read(script);
}

TEST(VideoReader, ReadsAnOverexposedScreenWhoseBlocksRunTogether) {
    Script script = kCapture;
    script.signal = {.swell = 0.8F, .spot = 0.4F, .exposure = 1.3F};
    Footage footage = footage_of(script);
    Marks marks;
    marks.add(footage, read_footage(footage).records);
    EXPECT_EQ(marks.found, 7);
    EXPECT_EQ(marks.invented + marks.counters_wrong, 0);  // its digits are illegible
}

TEST(VideoReader, FollowsATiltedScreenThroughDriftAndGlare) {
    expect_all_read({.seed = 2,
                     .pieces = 7,
                     .level = 29,
                     .height = 360,
                     .fps = 20,
                     .tilt = -8,
                     .keystone = 0.12F,
                     .drift = 0.03F,
                     .glare = 70});
}

TEST(VideoReader, TurnsAMirroredPictureRoundAndSaysSo) {
    const GamesRead read = expect_all_read({.seed = 3, .pieces = 6, .level = 29, .mirrored = true});
    EXPECT_THAT(read.warnings, Contains(HasSubstr("mirror")));
}

TEST(VideoReader, ReadsTheDarkColoursOfHighLevels) {
    for (const int level : {146, 148})
        expect_all_read({.seed = 4, .pieces = 6, .level = 19, .lines = 10 * (level - 6), .score = 999'999});
}

TEST(VideoReader, ReadsThroughMenusCurtainsAPauseAndABanner) {
    expect_all_read({.seed = 5, .games = 2, .pieces = 12, .level = 29, .interruptions = true, .fps = 25});
}

TEST(VideoReader, TakesFramesOneAtATime) {
    expect_all_read({.seed = 6, .pieces = 5, .level = 29}, {.batch_seconds = 0});
}

TEST(VideoReader, ASavedLayoutOfAFilmedScreenReadsItAgain) {
    const Script script{.seed = 7, .pieces = 5, .level = 29, .height = 360, .fps = 20, .mirrored = true, .tilt = 5};
    const Shot shot = footage_of(script).shoot(5);
    VideoReader reader;
    reader.watch({{TimedFrame{shot.frame()}}});
    const std::string text = format_layout(reader.fields_in_play());
    EXPECT_THAT(text, HasSubstr("\"corners\""));
    expect_all_read(script, {.layout = parse_layout(text).value()});
}

TEST(VideoReader, TakesNoLineUnderTheFloorForTheFloor) {
    Picture picture(200, 440);
    const Rect field{20, 20, 160, 320};
    picture.outline({18, 18, 164, 340}, {200, 200, 200}, 4);
    picture.fill({18, 342, 164, 4}, {200, 200, 200});
    Random random(0);
    const Palette palette = bright_palette(random);
    for (const int cell : {124, 125, 126, 135}) BlockStyle{}.paint(picture, tile_at(field, cell), 1, palette);
    const Shot shot = Camera{}.shoot(picture, picture.width, picture.height, random);
    VideoReader reader;
    reader.watch({{TimedFrame{shot.frame()}}});
    EXPECT_NEAR(reader.fields_in_play().at(0).field.bottom(), field.bottom(), 4);
}

TEST(VideoReader, FindsABlurredFieldWithARaisedFloorOrWithWallsOfBlocks) {
    for (const bool walls : {false, true}) {
        Display display{{.next = Piece::L, .level = 18}};
        for (int cell = 0; cell < kCells; ++cell)
            display.scene.blocks[cell] = (walls ? cell % kColumns < 2 || cell % kColumns > 7 : cell >= 120) ? 1 : 0;
        display.scene.draw(spawn_placement(Piece::T).moved(0, 4));
        Studio studio({.seed = 1, .height = 480}, 1);
        Random unused(0);
        const Shot shot = Camera{.blur = 1.3F}.shoot(studio.paint({&display, 1}), 512, 480, unused);
        VideoReader reader;
        reader.watch({{TimedFrame{shot.frame()}}});
        ASSERT_EQ(reader.fields_in_play().size(), 1) << walls;
        EXPECT_GT(likeness(reader.fields_in_play()[0].field, studio.field(0)), 0.97F) << walls;
    }
}

TEST(VideoReader, FindsAGameThatStartsInAWellThatWasEmpty) {
    const Footage footage = footage_of(kBroadcast);
    Studio studio(kBroadcast, 2);
    Random unused(0);
    VideoReader reader;
    const auto fields_at = [&](double seconds, const Display& second) {
        const Picture& picture = studio.paint({{footage.display(0, 60), second}});
        const Shot shot = Camera{}.shoot(picture, picture.width, picture.height, unused);
        reader.watch({{TimedFrame{shot.frame(), {std::lround(2 * seconds), seconds}}}});
        return reader.fields_in_play().size();
    };
    for (int half = 0; half < 60; ++half) ASSERT_EQ(fields_at(half / 2.0, {}), 1);
    fields_at(30, footage.display(1, 0));
    EXPECT_EQ(fields_at(30.5, footage.display(1, 0)), 2);
}

// The left player's blocks are crosses. Or that field stays empty.
GamesRead read_beside_a_strange_field(bool plays) {
    Script script = kBroadcast;
    script.pieces = 12;
    const Footage footage = footage_of(script);
    Studio studio(script, 2);
    Random unused(0);
    return read_shots(footage.frames(), script.fps, [&](int frame) {
        Picture picture = studio.paint({{{}, footage.display(1, frame)}});
        for (int cell = 0; plays && cell < kCells; ++cell) {
            if (footage.display(0, frame).scene.blocks[cell] == 0) continue;
            for (const Rect bar : {Rect{0, 3, 8, 2}, Rect{3, 0, 2, 8}})
                picture.fill(part_of(tile_at(studio.field(0), cell), 8, 8, bar), {230, 230, 230});
        }
        return Camera{}.shoot(picture, picture.width, picture.height, unused);
    });
}

TEST(VideoReader, ReportsAPlayerWhoseFieldIsNeverFoundAndKeepsTheirNumber) {
    const GamesRead read = read_beside_a_strange_field(true);
    ASSERT_EQ(read.records.size(), 1);
    EXPECT_EQ(read.records[0].player, 2);
    ASSERT_EQ(read.unread.size(), 1);
    EXPECT_EQ(read.unread[0].player, 1);
    EXPECT_GT(read.unread[0].to - read.unread[0].from, 3);
}

TEST(VideoReader, ReportsNothingOfAWellThatStaysEmpty) {
    const GamesRead read = read_beside_a_strange_field(false);
    ASSERT_EQ(read.records.size(), 1);
    EXPECT_EQ(read.records[0].player, 1);
    EXPECT_TRUE(read.unread.empty());
}

}  // namespace
}  // namespace longbar
