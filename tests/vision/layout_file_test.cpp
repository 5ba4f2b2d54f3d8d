#include <gmock/gmock.h>

#include "support/files.hpp"
#include "vision/layout.hpp"

namespace longbar {
namespace {

using testing::HasSubstr;

TEST(LayoutFile, ComesBackAsItWasWritten) {
    const auto layouts = parse_layout(contents_of(source_path("tests/data/records/version1.layout.json"))).value();
    ASSERT_EQ(layouts.size(), 2);
    EXPECT_TRUE(layouts[0].field == (Rect{96, 48, 80, 160}));
    EXPECT_EQ(layouts[0].boxes(Counter::Score).at(0).digits, 7);
    EXPECT_TRUE(parse_layout(format_layout(layouts)).value() == layouts);
}

TEST(LayoutFile, NamesWhatIsWrong) {
    const auto error_of = [](const std::string& text) { return parse_layout(text).error().message; };
    EXPECT_EQ(error_of("{\n\"version\": 1,\n}"), "line 3: not valid JSON");
    EXPECT_THAT(error_of(R"({"version": 3})"), HasSubstr("version is '3'"));
    EXPECT_THAT(error_of(R"({"fields": [{"field": [0, 0, -5, 9]}]})"), HasSubstr("field 1: field: expected [x"));
    EXPECT_THAT(error_of(R"({"fields": [{"field": [0, 0, 9, 9], "scor": 1}]})"), HasSubstr("unknown key 'scor'"));
    EXPECT_THAT(error_of(std::string(5000, '[')), HasSubstr("too large"));
}

}  // namespace
}  // namespace longbar
