#include "net/tensor_file.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace longbar {
namespace {

using testing::HasSubstr;

std::string error_of(const std::string& entries, std::size_t data_bytes = 0) {
    const std::uint64_t length = entries.size() + 2;
    const auto file = parse_tensor_file(std::string(reinterpret_cast<const char*>(&length), sizeof length) + "{" +
                                        entries + "}" + std::string(data_bytes, 'x'));
    return file ? "none" : file.error().message;
}

std::string entry(char name, std::string_view dtype, std::string_view shape, int begin, int end) {
    return fmt::format(R"("{}": {{"dtype": "{}", "shape": [{}], "data_offsets": [{}, {}]}})", name, dtype, shape, begin,
                       end);
}

TEST(TensorFile, TakesScalarsEmptyTensorsAndAnyOrder) {
    EXPECT_EQ(error_of(entry('a', "F32", "", 2, 6) + "," + entry('b', "I64", "0, 9", 2, 2) + "," +
                           entry('c', "BOOL", "2", 0, 2) + R"(, "__metadata__": null)",
                       6),
              "none");
}

TEST(TensorFile, RefusesWhatTheFormatForbids) {
    const std::string first = entry('a', "U8", "2", 0, 2);
    EXPECT_THAT(error_of(first + "," + entry('b', "U8", "2", 1, 3), 4), HasSubstr("overlap or leave a gap"));
    EXPECT_THAT(error_of(first, 3), HasSubstr("1 bytes belong to no tensor"));
    EXPECT_THAT(error_of(first, 1), HasSubstr("cut off"));
    EXPECT_THAT(error_of(entry('a', "F3", "5", 0, 0)), HasSubstr("its dtype is 'F3'"));
    EXPECT_THAT(error_of(entry('a', "U8", "18446744073709551615, 18446744073709551615", 0, 1), 1),
                HasSubstr("a shape"));
    EXPECT_THAT(error_of(entry('a', "U8", "4294967296, 4294967296", 0, 0)), HasSubstr("does not match"));
    EXPECT_THAT(error_of(R"("__metadata__": {"version": 2})"), HasSubstr("not a table of texts"));
}

TEST(TensorFile, HasLimits) {
    EXPECT_THAT(error_of(entry('a', "U8", "1,1,1,1,1,1,1,1,1", 0, 1), 1), HasSubstr("at most 8"));
    EXPECT_THAT(error_of(std::string(1 << 20, ' ')), HasSubstr("at most 1 MB"));
    const std::string deep = std::string(500'000, '[') + std::string(500'000, ']');
    EXPECT_THAT(error_of(R"("__metadata__": {"a": )" + deep + "}"), HasSubstr("not a table of texts"));
    EXPECT_THAT(error_of(entry('a', "U8", deep, 0, 0)), HasSubstr("a shape"));
}

TEST(TensorFile, StaysReadableWithMetadataThatIsNotUtf8) {
    const auto file = parse_tensor_file(format_tensor_file({.metadata = {{"history", "caf\xE9.games"}}}));
    ASSERT_TRUE(file) << file.error().message;
    EXPECT_EQ(file->text("history"), "caf\uFFFD.games");
}

}  // namespace
}  // namespace longbar
