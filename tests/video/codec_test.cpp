#include <gmock/gmock.h>
#include <sys/stat.h>

#include <filesystem>

#include "jobs/files/games_in.hpp"
#include "support/files.hpp"
#include "support/program.hpp"
#include "video/decoder.hpp"
#include "video/encoder.hpp"

namespace longbar {
namespace {

using testing::HasSubstr;

class Codec : public testing::Test {
protected:
    // Three frames from one of the ffmpeg program's sources.
    std::string made(const std::string& name, const std::string& source, std::vector<std::string> flags = {}) const {
        flags.insert(flags.begin(), {"ffmpeg", "-v", "error", "-f", "lavfi", "-i", source, "-frames:v", "3"});
        flags.push_back(scratch.path(name));
        const Outcome outcome = run_program(flags);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return scratch.path(name);
    }

    static std::string error_of(const std::string& path) {
        const auto games = games_in(path, {}, 1);
        return games ? "none" : games.error().message;
    }

    Scratch scratch;
};

TEST_F(Codec, RefusesALargePictureThatNoHeaderAnnounces) {
    EXPECT_THAT(error_of(made("wide.flv", "color=s=8200x16")), HasSubstr("8200x16; expected"));
    EXPECT_THAT(error_of(scratch.write("claim.ppm", "P6\n8000 8000\n255\nabc")), HasSubstr("16 million"));
}

TEST_F(Codec, SkipsALargePictureFurtherOnAndSaysSo) {
    const std::string small = contents_of(made("small.h264", "color=s=32x32"));
    const std::string wide = contents_of(made("wide.h264", "color=s=8200x16"));
    const auto reader = VideoDecoder::open(scratch.write("joined.h264", small + wide + small), 1).value();
    int frames = 0;
    while (reader->next()) ++frames;
    EXPECT_EQ(frames, 6);
    EXPECT_TRUE(reader->damage());
}

TEST_F(Codec, RefusesTooManyStreams) {
    std::vector<std::string> flags{"-c", "mjpeg", "-threads", "1"};
    for (int stream = 0; stream < 65; ++stream) flags.insert(flags.end(), {"-map", "0"});
    EXPECT_THAT(error_of(made("many.mkv", "color=s=16x16:d=0.1", flags)), HasSubstr("more than 64 streams"));
}

TEST_F(Codec, KnowsTheFrameRateOfABareStream) {
    const auto reader = VideoDecoder::open(made("bare.h264", "color=s=32x32:r=60"), 1).value();
    reader->next();
    EXPECT_NEAR(reader->next().value().timed.moment.seconds, 1 / 60.0, 1e-3);
}

TEST_F(Codec, GreyStaysGreyInEveryRangeAndDepth) {
    for (const auto& [pixels, range] :
         {std::pair("yuv420p10le", "tv"), {"yuv420p10le", "pc"}, {"gray", "pc"}, {"bgr0", "pc"}}) {
        const std::string path = made(fmt::format("{}-{}.mkv", pixels, range),
                                      fmt::format("color=0x202020:32x32,scale=out_range={},format={}", range, pixels),
                                      {"-c", "ffv1", "-color_range", range});
        const HeldFrame first = VideoDecoder::open(path, 1).value()->next().value();
        EXPECT_NEAR(FlatFrame{first.timed.frame}.mean_colour(first.timed.frame.bounds())[0], 0x20, 3) << path;
    }
}

TEST_F(Codec, AnEarlierVideoStaysUntilTheNewOneIsWhole) {
    const std::string path = scratch.write("game.mkv", "earlier");
    const auto writer = VideoWriter::open(path, 60).value();
    for (int frame = 0; frame < 100; ++frame) writer->add(Picture(32, 32));
    EXPECT_EQ(contents_of(path), "earlier");
    ASSERT_TRUE(writer->finish());
    EXPECT_TRUE(VideoDecoder::open(path, 1).value()->next());
}

// A limit on the size of files stands in for the disk.
TEST_F(Codec, AFullDiskLeavesTheEarlierVideoAndNothingElse) {
    const std::string path = scratch.write("game.mp4", "earlier");
    const Outcome outcome = run_program(
        {"sh", "-c",
         R"(trap '' XFSZ; ulimit -f 4; exec "$0" play --player dt10 --level 29 --taps 1 --video "$1" --json)",
         longbar_program(), path});
    EXPECT_TRUE(refused(outcome, "game.mp4: cannot write it"));
    EXPECT_EQ(contents_of(path), "earlier");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path("")), {}), 1);
}

TEST_F(Codec, AVideoDoesNotReplaceAPipe) {
    ASSERT_EQ(mkfifo(scratch.path("pipe.mkv").c_str(), 0600), 0);
    EXPECT_FALSE(VideoWriter::open(scratch.path("pipe.mkv"), 60));
}

}  // namespace
}  // namespace longbar
