#include "nes/trace.hpp"

#include <gmock/gmock.h>

#include "core/text.hpp"
#include "support/files.hpp"

namespace longbar {
namespace {

using testing::HasSubstr;

std::string original_trace(const std::string& name) { return contents_of(built_path("tests/traces/" + name + ".txt")); }

// The header and the buttons alone, so that the console cannot copy an answer.
std::string buttons_only(std::string_view trace) {
    std::string stripped;
    while (!trace.empty()) {
        std::string_view line = take_line(trace);
        if (line.starts_with("F ")) line = line.substr(0, line.find(' ', 2) + 3);
        if (!line.starts_with("B ")) stripped += std::string(line) + "\n";
    }
    return stripped;
}

class OriginalGame : public testing::TestWithParam<std::string> {};

TEST_P(OriginalGame, ComesOutTheSameInEveryFieldOfEveryFrame) {
    const std::string original = original_trace(GetParam());
    const auto replayed = replay_trace(buttons_only(original));
    ASSERT_TRUE(replayed) << replayed.error().message;
    std::string_view expected = original;
    std::string_view actual = *replayed;
    while (!expected.empty() || !actual.empty()) ASSERT_EQ(take_line(actual), take_line(expected));
}

INSTANTIATE_TEST_SUITE_P(Traces, OriginalGame,
                         testing::Values("l00_softdrop", "l09_sloppy", "l09_transition", "l15_sloppy", "l18_das",
                                         "l19_past29", "l19_marathon", "l19_random_topout", "toprow_clear",
                                         "pause_and_stall", "pal_l00", "pal_l09", "pal_l18"),
                         [](const auto& test) { return test.param; });

std::string error_of(std::string_view trace) {
    const auto replayed = replay_trace(trace);
    return replayed ? "no error" : replayed.error().message;
}

std::string with(std::string text, const std::string& old_part, const std::string& new_part) {
    return text.replace(text.find(old_part), old_part.size(), new_part);
}

TEST(Trace, NamesThePlaceOfAFault) {
    const std::string trace = original_trace("l19_random_topout");
    EXPECT_THAT(error_of(""), HasSubstr("empty or cut off"));
    EXPECT_THAT(error_of(trace.substr(0, trace.find("F 100 "))), HasSubstr("cut off after frame 99"));
    EXPECT_THAT(error_of(with(trace, "\nlevel 19", "\nlevel 300")), HasSubstr("line 13: expected level and a number"));
    EXPECT_THAT(error_of(with(trace, "\nx 5", "")), HasSubstr("expected x before the board"));
    EXPECT_THAT(error_of(with(trace, "F 7 ", "F 8 ")), HasSubstr("frame number 7"));
    EXPECT_THAT(error_of("region secam\n" + trace), HasSubstr("line 1: unknown region 'secam'"));
    EXPECT_THAT(error_of(trace + trace), HasSubstr("nothing after the end"));
}

TEST(Trace, ReadsTheSameWhenSavedOnWindows) {
    const std::string trace = original_trace("l19_random_topout");
    std::string saved = "\xEF\xBB\xBF";
    for (const char letter : trace) saved += letter == '\n' ? "\r\n" : std::string(1, letter);
    EXPECT_EQ(replay_trace(saved).value_or(""), trace);
}

}  // namespace
}  // namespace longbar
