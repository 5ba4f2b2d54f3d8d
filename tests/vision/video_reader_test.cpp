#include "vision/video_reader.hpp"

#include <gmock/gmock.h>

#include "footage/marks.hpp"
#include "host/shipped_players.hpp"
#include "tracking/players/match_follower.hpp"
#include "vision/geometry/rects.hpp"

namespace longbar {
namespace {

using testing::Contains;
using testing::HasSubstr;

Footage footage_of(const Script& script) { return {script, **load_player("dt10")}; }

GamesRead expect_all_read(const Script& script, std::span<const FieldLayout> given = {}, double batch_seconds = 0.5) {
    Footage footage = footage_of(script);
    GamesRead read = read_footage(footage, given, batch_seconds);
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
    script.pieces = 14;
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
        EXPECT_THAT(reader.fields_in_play().back().lines, testing::IsEmpty()) << second;
    }
    EXPECT_EQ(reader.fields_in_play().size(), 1);
}

// Nothing is found in the first three seconds: they are black, or what the reader makes of them is withheld.
GamesRead read_from_the_third_second(bool after_black) {
    constexpr int kFps = 20;
    Footage footage = footage_of({.seed = 3, .pieces = 12, .level = 29, .fps = kFps});
    VideoReader reader;
    MatchFollower match;
    for (int frame = 0; frame < footage.frames();) {
        const bool early = frame < 3 * kFps;
        std::vector<Shot> shots;
        std::vector<TimedFrame> batch;
        for (; frame < footage.frames() && batch.size() < kFps / 2; ++frame) {
            Shot& shot = shots.emplace_back(footage.shoot(frame));
            if (early && after_black) std::ranges::fill(shot.planes[0], 0);
            batch.push_back({shot.frame(), {frame, footage.seconds_at(frame)}});
        }
        if (const std::vector<FieldView> views = reader.watch(batch); !early) match.see(views);
    }
    return match.finish();
}

TEST(VideoReader, ReportsTheTimeBeforeAFieldThatWasFoundLate) {
    const GamesRead read = read_from_the_third_second(false);
    ASSERT_EQ(read.unread.size(), 1);
    EXPECT_LT(read.unread[0].from, 1.5);
    EXPECT_NEAR(read.unread[0].to, 3.5, 1);
}

TEST(VideoReader, ReportsNothingBeforeACutIntoAGame) {
    const GamesRead read = read_from_the_third_second(true);
    EXPECT_EQ(read.records.size(), 1);
    EXPECT_TRUE(read.unread.empty());
}

Marks marks_of(std::string_view family, std::uint64_t seed, int pieces) {
    Script script = script_of_family(family, seed).value();
    script.pieces = pieces;
    Footage footage = footage_of(script);
    Marks marks;
    marks.add(footage, read_footage(footage).records);
    return marks;
}

TEST(VideoReader, ReportsAGamesOpeningThatWasSeenButNotRead) {
    Footage footage = footage_of(script_of_family("filmed-broadcast", 3101).value());
    const GamesRead read = read_footage(footage);
    ASSERT_NE(read.records.at(0).turns.at(0).board, Board{});
    ASSERT_EQ(read.unread.size(), 1);
    EXPECT_LT(read.unread[0].from, 2.2);
    EXPECT_GT(read.unread[0].to, 4.6);
}

TEST(VideoReader, ReportsTheTimeInWhichAGridWasOffItsBlocks) {
    Footage footage = footage_of(script_of_family("broadcast", 3256).value());
    const GamesRead read = read_footage(footage);
    ASSERT_EQ(read.unread.size(), 1);
    EXPECT_EQ(read.unread[0].player, 2);
    EXPECT_GT(read.unread[0].to - read.unread[0].from, 3);
}

TEST(VideoReader, DropsWhatItReadBeforeItKnewOfAMirror) {
    const Marks marks = marks_of("filmed-broadcast", 503, 8);
    EXPECT_EQ(marks.invented, 0);
    EXPECT_GE(marks.found, 4);
}

TEST(VideoReader, TurnsAFieldRoundThatIsFoundLaterInAMirroredPicture) {
    const Marks marks = marks_of("filmed-broadcast", 9013, 6);
    EXPECT_EQ(marks.invented, 0);
    EXPECT_GE(marks.found, 10);
}

TEST(VideoReader, KnowsAMirrorByAFewBareNumbers) {
    const Marks marks = marks_of("filmed-broadcast", 3151, 8);
    EXPECT_EQ(marks.invented, 0);
    EXPECT_GE(marks.found, 4);
}

TEST(VideoReader, TakesNoEmptyFieldForANewGameBesideAMaxedScore) {
    const Marks marks = marks_of("dark", 502, 20);
    EXPECT_EQ(marks.found, 20);
    EXPECT_EQ(marks.counters_wrong, 0);
}

TEST(VideoReader, TakesNoEmptyFieldLateInAGameForItsStart) {
    for (const int seed : {3007, 3111}) {  // the score begins with the letter O; the lines are illegible
        const Marks marks = marks_of("gym", seed, 10);
        EXPECT_EQ(marks.found, 10) << seed;
        EXPECT_EQ(marks.counters_wrong, 0) << seed;
    }
}

TEST(VideoReader, IsNotMisledByAnotherGridThatFitsTheBlocks) {
    for (const int seed : {3003, 3010}) {  // one of half the width; one that is whole cells aside, after a cut
        const Marks marks = marks_of("broadcast", seed, 20);
        EXPECT_GE(marks.found, 0.9 * marks.placements) << seed;
        EXPECT_EQ(marks.invented, 0) << seed;
    }
}

TEST(VideoReader, KeepsPlayersWithLowStacksApartThroughACut) {
    // The stack changes just before the cut; a piece has just landed; twice, the cut is in a batch's last frames.
    for (const int seed : {3189, 3290, 3252, 9058}) EXPECT_EQ(marks_of("broadcast", seed, 20).invented, 0) << seed;
}

TEST(VideoReader, GivesNoNumberToAPieceInTheWallpaper) { EXPECT_EQ(marks_of("broadcast", 3274, 12).invented, 0); }

TEST(VideoReader, TakesNoHundredsForTheScoreWhereACommaIsMissed) {
    EXPECT_EQ(marks_of("broadcast", 3225, 20).counters_wrong, 0);
}

TEST(VideoReader, GivesNoBoardThatLacksABlackPiece) {
    for (const auto& [seed, in_full_sight] : {std::pair(738, 12), {714, 0}, {1098, 4}, {2009, 12}, {7110, 0}}) {
        const Marks marks = marks_of("dark", seed, 20);
        EXPECT_GE(marks.found, in_full_sight);
        EXPECT_EQ(marks.invented + marks.counters_wrong, 0);
    }
}

TEST(VideoReader, TakesNoMisreadScoreForAClearAtAnotherLevel) {
    EXPECT_EQ(marks_of("gym", 3111, 20).counters_wrong, 0);
}

TEST(VideoReader, SeesADimPreviewChange) { EXPECT_EQ(marks_of("dark", 8096, 20).counters_wrong, 0); }

TEST(VideoReader, TakesNoNextPieceFromTheSceneAfterACut) {
    EXPECT_EQ(marks_of("broadcast", 3164, 20).counters_wrong, 0);
}

TEST(VideoReader, ReadsPastPartsOfAPictureThatLookLikeBlocks) {
    const Marks marks = marks_of("broadcast", 3148, 20);
    EXPECT_EQ(marks.found, marks.placements);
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

TEST(VideoReader, TakesFramesOneAtATime) { expect_all_read({.seed = 6, .pieces = 5, .level = 29}, {}, 0); }

TEST(VideoReader, ASavedLayoutOfAFilmedScreenReadsItAgain) {
    const Script script{.seed = 7, .pieces = 5, .level = 29, .height = 360, .fps = 20, .mirrored = true, .tilt = 5};
    const Shot shot = footage_of(script).shoot(5);
    VideoReader reader;
    reader.watch({{TimedFrame{shot.frame()}}});
    const std::string text = format_layout(reader.fields_in_play());
    EXPECT_THAT(text, HasSubstr("\"corners\""));
    expect_all_read(script, parse_layout(text).value());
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

// The left player's blocks run together, with no lines between them. Or that field stays empty.
GamesRead read_beside_a_strange_field(bool plays) {
    Script script = kBroadcast;
    script.pieces = 12;
    const Footage footage = footage_of(script);
    Studio studio(script, 2);
    Random unused(0);
    VideoReader reader;
    MatchFollower match;
    for (int frame = 0; frame < footage.frames(); ++frame) {
        Picture picture = studio.paint({{{}, footage.display(1, frame)}});
        for (int cell = 0; plays && cell < kCells; ++cell) {
            if (footage.display(0, frame).scene.blocks[cell] != 0)
                picture.fill(tile_at(studio.field(0), cell), {200, 200, 200});
        }
        const Shot shot = Camera{}.shoot(picture, picture.width, picture.height, unused);
        match.see(reader.watch({{TimedFrame{shot.frame(), {frame, footage.seconds_at(frame)}}}}));
    }
    return match.finish();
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
