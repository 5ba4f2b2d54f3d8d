#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "draw/scene_painter.hpp"
#include "host/record_files.hpp"
#include "jobs/files/scraper.hpp"
#include "records/csv.hpp"
#include "support/files.hpp"
#include "support/played_game.hpp"
#include "support/program.hpp"
#include "video/encoder.hpp"

namespace longbar {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::IsSubsetOf;

// Videos are drawn with Longbar's own graphics, and the ffmpeg program lays them out and damages them.
class Scrape : public testing::Test {
protected:
    std::string filmed(const PlayedGame& game, const std::string& name = "game.mkv") const {
        const auto writer = VideoWriter::open(scratch.path(name), 30).value();
        ScenePainter painter(1);
        for (std::size_t i = 0; i < game.scenes.size(); i += 2) writer->add(painter.paint(game.scenes[i]));
        for (int frame = 0; frame < 4; ++frame) writer->add(painter.paint(game.scenes.back()));
        EXPECT_TRUE(writer->finish());
        return scratch.path(name);
    }

    std::string ffmpeg(std::vector<std::string> arguments, const std::string& name) const {
        arguments.insert(arguments.begin(), {"ffmpeg", "-v", "error", "-y"});
        if (name.ends_with(".mkv"))
            arguments.insert(arguments.end(), {"-preset", "ultrafast", "-crf", "26", "-pix_fmt", "yuv420p"});
        arguments.push_back(scratch.path(name));
        const Outcome outcome = run_program(arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return scratch.path(name);
    }

    std::string filtered(const std::string& path, const std::string& filter) const {
        return ffmpeg({"-i", path, "-filter_complex", filter}, "filtered.mkv");
    }

    std::string pictured(const Scene& scene) const {
        EXPECT_TRUE(write_png(scratch.path("still.png"), ScenePainter(2).paint(scene)));
        return scratch.path("still.png");
    }

    static std::vector<GameRecord> games_of(const std::string& path) {
        const auto games = games_in(path, {}, 1);
        EXPECT_TRUE(games) << games.error().message;
        return games ? games->records : std::vector<GameRecord>{};
    }

    static void expect_same(const GameRecord& record, const PlayedGame& game) {
        EXPECT_EQ(placements_of(record.turns), placements_of(game.turns));
        EXPECT_EQ(counters_of(record.turns), counters_of(game.turns));
    }

    Scratch scratch;
};

class Damage : public Scrape, public testing::WithParamInterface<std::pair<std::string, std::string>> {};

TEST_P(Damage, LeavesEveryPlacementAndCounter) {
    const PlayedGame game = played_game(29, GetParam().first.size(), 11);
    const auto games = games_of(filtered(filmed(game), GetParam().second));
    ASSERT_EQ(games.size(), 1);
    expect_same(games[0], game);
}

INSTANTIATE_TEST_SUITE_P(Videos, Damage,
                         testing::ValuesIn(std::vector<std::pair<std::string, std::string>>{
                             {"Stretched", "scale=480:200"},
                             {"Blurred", "scale=384:360,gblur=sigma=1.1"},
                             {"NoisyAndPale", "scale=320:240,eq=brightness=0.1:contrast=0.7,noise=alls=20:allf=t"},
                             {"Interlaced", "scale=320:480,tinterlace=interlacex2,scale=320:300"},
                             {"Blended", "tmix=2"},
                             {"FramesDropped", "select='lt(mod(n,7),5)'"},
                             {"Bordered", "crop=180:200:76:12,pad=400:240:170:20:0x304060"},
                         }),
                         [](const auto& test) { return test.param.first; });

// Only the field and the panels are kept, each cut out and set down somewhere else at its own size.
TEST_F(Scrape, FindsPanelsInRandomLayouts) {
    for (int seed = 0; seed < 2; ++seed) {
        Random random(seed);
        const PlayedGame game = played_game(26 + seed, seed, 10);
        std::array<std::string, 4> panels{"36:36:190:110", "28:12:150:22", "52:12:190:62", "20:12:206:166"};
        random.shuffle(std::span<std::string>(panels));
        const bool field_at_left = random.chance(0.5);
        std::string graph = fmt::format(
            "[0]format=yuv444p,split=5[f][p0][p1][p2][p3];[f]crop=82:162:95:47,scale={}:{},pad=400:320:{}:10:0x{:06x}["
            "s0]",
            2 * random.between(60, 80), 2 * random.between(125, 150), field_at_left ? 20 : 200,
            random.below(1 << 24) | 0x404040);
        for (int i = 0; i < 4; ++i) {
            graph +=
                fmt::format(";[p{0}]crop={1},scale=iw*{2}:-1[q{0}];[s{0}][q{0}]overlay={3}:{4}", i, panels[i],
                            1.5 + random.below(3) * 0.25, (field_at_left ? 200 : 20) + random.below(50), 4 + 78 * i);
            if (i < 3) graph += fmt::format("[s{}]", i + 1);
        }
        SCOPED_TRACE(graph);
        const auto games = games_of(filtered(filmed(game), graph));
        ASSERT_EQ(games.size(), 1);
        expect_same(games[0], game);
    }
}

TEST_F(Scrape, FindsAFieldThatHasNoWalls) {
    const PlayedGame game = played_game(29, 1, 16);
    const auto games = games_of(filtered(filmed(game), "crop=80:160:96:48,scale=120:240,pad=360:280:70:20"));
    ASSERT_EQ(games.size(), 1);
    EXPECT_EQ(placements_of(games[0].turns), placements_of(game.turns));
}

TEST_F(Scrape, RefusesAFieldWhoseRowsAreNotAllInSight) {
    const std::string video = filmed(played_game(19, 1, 16));
    for (const std::string cut : {"crop=256:200:0:0", "drawbox=0:200:256:40:navy:fill", "crop=256:176:0:64"}) {
        const auto games = games_in(filtered(video, cut + ",scale=iw*2:-2"), {}, 1);
        ASSERT_FALSE(games) << cut;
        EXPECT_THAT(games.error().message, HasSubstr("some of its 20 rows cropped or covered")) << cut;
    }
}

TEST_F(Scrape, ReadsAFieldWhoseTopRowIsCropped) {
    const PlayedGame game = played_game(19, 1, 16);
    const auto games = games_of(filtered(filmed(game), "crop=256:184:0:56,scale=iw*2:-2"));
    ASSERT_EQ(games.size(), 1);
    EXPECT_EQ(placements_of(games[0].turns), placements_of(game.turns));
}

TEST_F(Scrape, TakesNoPieceStatisticForTheLines) {
    const PlayedGame game = played_game(29, 1, 16);
    // The lines are hidden, and seven copies of the first digits of the score stand in a column.
    const auto games = games_of(filtered(filmed(game),
                                         "format=yuv444p,split[f][s];[f]crop=82:162:95:47,pad=240:200:120:20[g];"
                                         "[s]crop=24:8:200:64,pad=24:16,split=7,vstack=7[column];"
                                         "[g][column]overlay=70:50,scale=480:400"));
    ASSERT_EQ(games.size(), 1);
    EXPECT_EQ(games[0].turns.front().lines, 0);
    EXPECT_EQ(games[0].turns.back().lines, game.turns.back().lines);
}

TEST_F(Scrape, TurnsAVideoAsItsTagSays) {
    const PlayedGame game = played_game(29, 2, 6);
    const std::string video = filmed(game);
    for (const auto& [filter, degrees] : {std::pair("transpose=1", 90), {"hflip,vflip", 180}, {"transpose=2", 270}}) {
        const auto games = games_of(
            ffmpeg({"-i", filtered(video, filter), "-c", "copy", "-metadata:s:v", fmt::format("rotate={}", degrees)},
                   "phone.mp4"));
        ASSERT_EQ(games.size(), 1) << degrees;
        expect_same(games[0], game);
    }
}

TEST_F(Scrape, FollowsTwoPlayersThroughAChangeOfScene) {
    const PlayedGame left = played_game(19, 1, 14);
    const PlayedGame right = played_game(19, 2, 14);
    // For four seconds the right-hand player fills the picture.
    const std::string graph =
        "[1]split[r][z];[0][r]hstack[both];[z]scale=320:240,pad=512:240:40[zoom];"
        "[both][zoom]overlay=enable='between(t,4.2,8.2)'";
    const auto games = games_of(
        ffmpeg({"-i", filmed(left, "a.mkv"), "-i", filmed(right, "b.mkv"), "-filter_complex", graph}, "match.mkv"));
    ASSERT_EQ(games.size(), 2);
    EXPECT_THAT(placements_of(games[0].turns), IsSubsetOf(placements_of(left.turns)));
    EXPECT_GE(games[0].turns.size(), 7);
    EXPECT_EQ(summary_of(games[0]).gaps, 1);
    EXPECT_EQ(games[1].player, 2);
    expect_same(games[1], right);
}

TEST_F(Scrape, ReadsALevelAndAPreviewInsideTheField) {
    const PlayedGame game = played_game(27, 4, 12);
    const auto games = games_of(filtered(filmed(game),
                                         "format=yuv444p,scale=512:480,split=3[f][l][n];[l]crop=32:16:416:336[level];["
                                         "n]crop=64:32:384:240,scale=44:22[next];"
                                         "[f][level]overlay=194:98[g];[g][next]overlay=306:98,crop=200:420:172:30"));
    ASSERT_EQ(games.size(), 1);
    EXPECT_EQ(placements_of(games[0].turns), placements_of(game.turns));
    EXPECT_EQ(games[0].turns.back().level, 27);
}

TEST_F(Scrape, PlayAndConvertDrawVideosThatReadBack) {
    const std::string truth = scratch.path("truth.games");
    ASSERT_EQ(run_longbar({"play", "--player", "dt10", "--level", "29", "--max-lines", "2", "--record", truth,
                           "--video", scratch.path("play.mp4")})
                  .status,
              0);
    ASSERT_EQ(run_longbar({"convert", truth, "--out", scratch.path("drawn.mp4")}).status, 0);
    const Outcome outcome = run_longbar(
        {"scrape", scratch.path("play.mp4"), scratch.path("drawn.mp4"), "--out", scratch.path("read.csv"), "--json"});
    EXPECT_EQ(json::parse(outcome.out)["games"][1]["gaps"], 0);
    const auto games = games_of(scratch.path("read.csv"));
    ASSERT_EQ(games.size(), 2);
    for (const GameRecord& game : games) expect_same(game, {.turns = games_of(truth).at(0).turns});
}

TEST_F(Scrape, TakesAPartAPipeAndALayout) {
    const PlayedGame game = played_game(29, 1, 14);
    const std::string video = filmed(game);
    const std::string out = scratch.path("out.games");
    const std::string layout = scratch.path("layout.json");
    ASSERT_EQ(run_longbar({"scrape", video, "--from", "0:03", "--to", "6.5", "--out", out, "--save-layout", layout,
                           "--preview", scratch.path("seen.png")})
                  .status,
              0);
    const std::vector<Turn> part = games_of(out).at(0).turns;
    EXPECT_THAT(placements_of(part), IsSubsetOf(placements_of(game.turns)));
    EXPECT_NEAR(part.front().frame, 105, 15);
    EXPECT_NEAR(part.back().frame, 180, 15);
    EXPECT_TRUE(contents_of(scratch.path("seen.png")).starts_with("\x89PNG"));
    const Outcome piped = run_program(
        {"sh", "-c", R"(cat "$1" | "$0" scrape - --layout "$2" --out "$3")", longbar_program(), video, layout, out});
    ASSERT_EQ(piped.status, 0) << piped.err;
    expect_same(games_of(out).at(0), game);
}

TEST_F(Scrape, StopsWhenAskedAndGivesTheReadablePartOfACutFile) {
    const PlayedGame game = played_game(29, 1, 20);
    const std::string video = filmed(game);
    const auto stopped =
        games_in(video, [](const ScrapeProgress& progress) { return progress.fraction_done < 0.5; }).value();
    EXPECT_TRUE(stopped.stopped);
    EXPECT_NEAR(turn_count(stopped.records), 9, 3);
    const std::string bytes = contents_of(video);
    const auto cut = games_in(scratch.write("cut.mkv", bytes.substr(0, bytes.size() * 2 / 3))).value();
    EXPECT_THAT(cut.warnings, testing::ElementsAre(HasSubstr("cut off")));
    EXPECT_THAT(placements_of(cut.records.at(0).turns), IsSubsetOf(placements_of(game.turns)));
}

TEST_F(Scrape, CallsNoIntactFileCutOff) {
    const std::string video = filmed(played_game(29, 1, 4));
    const std::string long_sound =
        ffmpeg({"-i", video, "-f", "lavfi", "-i", "sine=d=9:r=8000", "-c:v", "copy", "-c:a", "pcm_s16le"}, "sound.mkv");
    const std::string late_clock = ffmpeg({"-i", video, "-c", "copy", "-output_ts_offset", "30"}, "late.mkv");
    for (const std::string& path : {video, long_sound, late_clock}) {
        EXPECT_THAT(games_in(path, {}, 1).value().warnings, testing::IsEmpty()) << path;
    }
}

TEST_F(Scrape, TellsOfWhatABannerHidInTheTerminalAndInJson) {
    const PlayedGame game = played_game(29, 1, 20);
    const std::string video = filtered(filmed(game), "drawbox=60:168:150:44:purple:fill:enable='between(t,4,7)'");
    const Outcome outcome = run_longbar({"scrape", video, "--json", "--out", scratch.path("read.games")});
    const json unread = json::parse(outcome.out).at("unread");
    ASSERT_EQ(unread.size(), 1);
    EXPECT_EQ(unread[0]["player"], 1);
    EXPECT_NEAR(unread[0]["from"].get<double>(), 4, 1);
    EXPECT_NEAR(unread[0]["to"].get<double>(), 7, 1);
    EXPECT_THAT(outcome.err, HasSubstr("player 1 was not read from 0:0"));
    const auto games = games_of(scratch.path("read.games"));
    ASSERT_EQ(games.size(), 1);
    EXPECT_THAT(placements_of(games[0].turns), IsSubsetOf(placements_of(game.turns)));
    EXPECT_GE(games[0].turns.size(), 10);
    EXPECT_FALSE(games[0].turns.back().path.empty());
}

TEST_F(Scrape, ConvertSpeaksOfATableWithOnlyAHeader) {
    const Outcome outcome =
        run_longbar({"convert", scratch.write("a.csv", "board,cells\n"), "--out", scratch.path("a.games")});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("a.csv: it has a header, but no row"));
    EXPECT_FALSE(std::filesystem::exists(scratch.path("a.games")));
}

TEST_F(Scrape, ReadsAStillInEveryPaletteAndRatesIt) {
    const PlayedGame game = played_game(18, 1, 20);
    Scene scene = game.scenes[game.turns.back().frame - 25];
    for (scene.level = 10; scene.level < 20; ++scene.level) {
        scene.score = 123'457 * (scene.level - 9);
        const StillField field = fields_in_still(pictured(scene)).value().at(0);
        EXPECT_EQ(format_board(take_falling_piece(*field.board).stack), format_board(game.turns.back().board));
        EXPECT_EQ(std::tie(field.next, field.level, field.lines, field.score),
                  std::tie(scene.next, scene.level, scene.lines, scene.score));
    }
    scene.level = 18;
    const Turn& turn = game.turns.back();
    const Outcome typed = run_longbar({"move",
                                       "--player",
                                       "dt10",
                                       "--json",
                                       "--board",
                                       format_board(turn.board),
                                       "--piece",
                                       {letter_of(turn.placement.piece())},
                                       "--next",
                                       {letter_of(*turn.next)},
                                       "--lines",
                                       std::to_string(*turn.lines)});
    ASSERT_EQ(typed.status, 0);
    EXPECT_EQ(run_longbar({"move", "--player", "dt10", "--json", "--image", pictured(scene)}).out, typed.out);
}

TEST_F(Scrape, SaysWhatIsWrongWithAFile) {
    const auto scraped = [&](const std::string& path) {
        return run_longbar({"scrape", path, "--out", scratch.path("out.games")});
    };
    const auto made = [&](const std::string& source, const std::string& name) {
        return ffmpeg({"-f", "lavfi", "-i", source, "-t", "2"}, name);
    };
    EXPECT_TRUE(refused(scraped(made("testsrc2=s=320x240", "pattern.mkv")), "no Tetris field"));
    EXPECT_TRUE(refused(scraped(made("sine", "sound.wav")), "only sound"));
    EXPECT_TRUE(refused(scraped(scratch.write("empty.mp4", "")), "empty"));
    EXPECT_TRUE(refused(scraped(scratch.write("notes.mp4", "some notes\n")), "not a video"));
    EXPECT_TRUE(
        refused(scraped(scratch.write("huge.y4m", "YUV4MPEG2 W15000 H15000 F30:1 C420\nFRAME\n")), "15000x15000"));
    EXPECT_TRUE(refused(scraped(scratch.path("absent.mp4")), "No such file"));
    EXPECT_TRUE(refused(run_longbar({"scrape", "a.mp4", "--from", "soon"}), "--from"));
    EXPECT_FALSE(std::filesystem::exists(scratch.path("out.games")));
}

TEST_F(Scrape, OpensNothingButTheFileThatItIsGiven) {
    const std::string video = filmed(played_game(29, 1, 3));
    const std::string stream = ffmpeg({"-i", video, "-c", "copy"}, "game.ts");
    ASSERT_EQ(games_of(stream).size(), 1);
    const std::string playlist = "#EXTM3U\n#EXT-X-TARGETDURATION:9\n#EXTINF:9,\n" + stream + "\n#EXT-X-ENDLIST\n";
    EXPECT_FALSE(games_in(scratch.write("list.m3u8", playlist)));
    EXPECT_THAT(games_in("file:" + video).error().message, HasSubstr("No such file"));
    EXPECT_THAT(games_in("concat:" + stream).error().message, HasSubstr("No such file"));
}

TEST_F(Scrape, ReadsAReferenceClipOfTheOriginalGame) {
    if (!reference_path("video")) GTEST_SKIP() << "the reference clips are not here";
    const std::string name = "video/clean_l18";
    const auto games = games_of(*reference_path(name + ".mp4"));
    ASSERT_EQ(games.size(), 1);
    expect_same(games[0], {.turns = games_of(*reference_path(name + ".csv")).at(0).turns});
}

TEST_F(Scrape, ReadsTheReferenceClipOfAModeAndSaysThatItCannotBeGraded) {
    const auto video = reference_path("failing/d2d65a4/pictures/gym_garbage.mp4");
    if (!video) GTEST_SKIP() << "the reference clips are not here";
    const auto games = games_of(*video);
    ASSERT_EQ(games.size(), 1);
    expect_same(games[0], {.turns = games_of(video->substr(0, video->size() - 3) + "csv").at(0).turns});
    EXPECT_THAT(run_longbar({"review", *video}).err, HasSubstr("in a Garbage mode"));
}

TEST_F(Scrape, ReadsTheReferenceCaptures) {
    if (!reference_path("captures")) GTEST_SKIP() << "the reference captures are not here";
    const std::string labels = contents_of(*reference_path("captures/labels.csv"));
    CsvReader reader(labels, ',');
    ASSERT_TRUE(reader.take_row());
    while (!reader.finished()) {
        const CsvRow row = reader.take_row().value();
        const auto text = [](std::optional<int> number) { return number ? std::to_string(*number) : ""; };
        const StillField field =
            fields_in_still(*reference_path("captures/" + row[0])).value().at(std::stoi(row[1]) - 1);
        const CsvRow read{text(field.score), text(field.lines), text(field.level),
                          field.next ? std::string{letter_of(*field.next)} : "",
                          field.board ? format_board(*field.board) : ""};
        EXPECT_EQ(read, CsvRow(row.begin() + 7, row.end())) << row[0];
    }
}

}  // namespace
}  // namespace longbar
