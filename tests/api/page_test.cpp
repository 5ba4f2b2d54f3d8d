#include <gmock/gmock.h>

#include "api/explore.hpp"
#include "api/screenshot.hpp"
#include "core/notation.hpp"
#include "host/host_context.hpp"
#include "support/boards.hpp"

namespace longbar::api {
namespace {

SeenPosition seen_in(const std::string& drawing) {
    return position_in({.board = drawn_board(drawing), .next = Piece::L, .level = 18, .lines = 128});
}

TEST(Screenshot, OfEachStepOfAClearGivesThePositionThatFollows) {
    for (const std::string row : {"##########", "####..####", "###....###", "##......##", "#........#", ".........."}) {
        const SeenPosition seen = seen_in(fmt::format("...####..#{0}{0}#####.####", row));
        EXPECT_EQ(seen.stack, drawn_board("...####..######.####")) << row;
        EXPECT_EQ(seen.piece, Piece::L) << row;
        EXPECT_EQ(seen.next, std::nullopt) << row;
        EXPECT_EQ(seen.lines, 130) << row;
        EXPECT_EQ(seen.level, 19) << row;
    }
}

TEST(Screenshot, TakesNoGapInTheMiddleForAClear) {
    const std::string wide = "###....######....###";
    const SeenPosition falling = seen_in("....##........##...." + std::string(30, '.') + wide);
    EXPECT_EQ(falling.stack, drawn_board(wide));
    EXPECT_EQ(falling.piece, Piece::O);
    EXPECT_EQ(falling.next, Piece::L);
    EXPECT_EQ(seen_in("####..########..####").cleared, 0);
}

TEST(ExecCommand, ItsWordsKeepTheBackslashesOfWindowsPaths) {
    const std::vector<std::string> words{"python", R"(bots\mine.py)", "my weights.csv", R"(C:\a b\c)"};
    EXPECT_EQ(words_of_command(R"(exec:python bots\mine.py my\ weights.csv "C:\a b\c")"), words);
}

TEST(Explore, ALineGoesOnWithTheLinesTheLevelAndThePointsOfItsMove) {
    RateRequest request{.game = {.players = {"dt20"}, .level = 18, .taps = "das"},
                        .board = "#........./#########./#########./#########./#########.",
                        .piece = "I",
                        .lines = 127,
                        .score = 1000};
    HostContext context{1};
    const NamedPlayer judge = *open_player(request.game, context, Role::Judge);
    request.played = "16:9 17:9 18:9 19:9";
    const Fields expected{{"board", format_board(drawn_board("#........."))},
                          {"level", "19"},
                          {"lines", "131"},
                          {"score", "25000"},
                          {"charge", "16"}};
    EXPECT_EQ(try_move(request, judge)->after, expected);
}

}  // namespace
}  // namespace longbar::api
