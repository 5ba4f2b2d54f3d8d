#include <gmock/gmock.h>

#include "media/picture_turn.hpp"
#include "media/timeline.hpp"

namespace longbar {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

std::vector<double> times_of(Container container, std::initializer_list<std::optional<double>> stamps) {
    Timeline timeline(container, 0.04);
    std::vector<double> times;
    for (const std::optional<double> stamp : stamps) times.push_back(timeline.add(stamp).seconds);
    return times;
}

auto are(const std::vector<double>& times) { return Pointwise(DoubleNear(1e-6), times); }

TEST(Timeline, GoesOnWhereTheClockStartsAgain) {
    EXPECT_THAT(times_of(Container::Mp4, {7, 7.02, 1, 1.02}), are({0, 0.02, 0.04, 0.06}));
    EXPECT_THAT(times_of(Container::TransportStream, {-7, -6.98, -7.1, -7.08}), are({0, 0.02, 0.04, 0.06}));
}

TEST(Timeline, ClosesALongGapOnlyInATransportStream) {
    EXPECT_THAT(times_of(Container::TransportStream, {0, 0.02, 5, 500}), are({0, 0.02, 5, 5.02}));
    EXPECT_THAT(times_of(Container::Matroska, {0, 0.02, 5, 500}), are({0, 0.02, 5, 500}));
}

TEST(Timeline, NeverRunsBackAndFillsInMissingStamps) {
    EXPECT_THAT(times_of(Container::Other, {std::nullopt, 3, 3.08, 3.04, std::nullopt}),
                are({0, 0.04, 0.12, 0.12, 0.16}));
}

std::string box(std::string_view type, const std::string& body) {
    const std::size_t size = body.size() + 8;
    std::string bytes;
    for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(size >> shift);
    return bytes + std::string(type) + body;
}

Result<FileOutline> outline_of(std::string_view file) {
    OutlineReader reader(std::ssize(file));
    while (const auto at = reader.wanted()) reader.add(file.substr(*at, OutlineReader::kPartBytes));
    return reader.finish();
}

TEST(Outline, AFragmentedFileIsCutOffAnywhereButBetweenFragments) {
    const std::string head = box("ftyp", "isom") + box("moov", box("mvex", ""));
    const std::string fragment = box("moof", "header") + box("mdat", std::string(50'000, 'x'));
    const std::string whole = head + fragment + fragment + fragment;
    EXPECT_FALSE(outline_of(whole).value().cut_off);
    EXPECT_FALSE(outline_of(whole + "some notes at its end").value().cut_off);
    for (const std::size_t more : {3, 10, 14, 18, 40'000})
        EXPECT_TRUE(outline_of(whole + fragment.substr(0, more)).value().cut_off) << more;
    EXPECT_THAT(outline_of(head.substr(0, head.size() - 1)).error().message, testing::HasSubstr("before its index"));
}

TEST(PictureTurn, FollowsEachOfTheEightMatrices) {
    const std::string_view stored = "abc.def.";  // two rows, with padding
    Frame frame;
    frame.planes.fill({reinterpret_cast<const std::uint8_t*>(stored.data()), 4, 3, 2});
    const auto shown = [&](int a, int b, int c, int d) {
        std::vector<std::uint8_t> storage;
        const Plane plane = as_shown(frame, PictureTurn::of_matrix(a, b, c, d), storage).planes[2];
        std::string rows;
        for (int y = 0; y < plane.height; ++y) rows += std::string(plane.row(y), plane.row(y) + plane.width) + "/";
        return rows;
    };
    EXPECT_EQ(shown(1, 0, 0, 1), "abc/def/");
    EXPECT_EQ(shown(-1, 0, 0, 1), "cba/fed/");
    EXPECT_EQ(shown(1, 0, 0, -1), "def/abc/");
    EXPECT_EQ(shown(-1, 0, 0, -1), "fed/cba/");
    EXPECT_EQ(shown(0, 1, -1, 0), "da/eb/fc/");
    EXPECT_EQ(shown(0, -1, 1, 0), "cf/be/ad/");
    EXPECT_EQ(shown(0, 1, 1, 0), "ad/be/cf/");
    EXPECT_EQ(shown(0, -1, -1, 0), "fc/eb/da/");
}

}  // namespace
}  // namespace longbar
