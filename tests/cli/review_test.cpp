#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "host/record_files.hpp"
#include "shell.hpp"
#include "support/files.hpp"
#include "support/program.hpp"
#include "support/reviewed_game.hpp"
#include "web/page_files.hpp"

namespace longbar {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class ReviewCommand : public testing::Test {
protected:
    void SetUp() override {
        const GameRecord record = played(*shipped("dt20"), {.limits = {.tap_hz = 20}}, 40, 25);
        for (const char* name : {"game.games", "game.csv"})
            ASSERT_TRUE(write_records(scratch_.path(name), {&record, 1}));
    }

    Outcome review(const std::string& name, std::vector<std::string> flags) const {
        flags.insert(flags.begin(), {"review", scratch_.path(name), "--player", "dt20"});
        return run_longbar(flags);
    }

    Scratch scratch_;
};

TEST_F(ReviewCommand, TakesLimitsFromFlagsThenTheRecordThenADefault) {
    const auto limits = [&](const std::string& name, const std::vector<std::string>& flags) {
        return json::parse(review(name, flags).out)["games"][0]["limits"]["text"].get<std::string>();
    };
    EXPECT_EQ(limits("game.games", {"--json"}), "20 Hz (from the record), reaction 0 frames (from the record)");
    EXPECT_EQ(limits("game.games", {"--json", "--taps", "das"}), "DAS (as asked), reaction 0 frames (from the record)");
    EXPECT_EQ(limits("game.csv", {"--json"}), limits("game.games", {"--json"}));
    std::vector<GameRecord> records = read_records(scratch_.path("game.csv")).value();
    records[0].rules.reset();
    ASSERT_TRUE(write_records(scratch_.path("game.csv"), records));
    EXPECT_THAT(limits("game.csv", {"--json"}), HasSubstr("(a guess: enough for the player's own moves), reaction 18"));
}

TEST_F(ReviewCommand, ReportsEachMoveWhateverTheThreadCount) {
    const std::string out = review("game.games", {"--json", "--threads", "1"}).out;
    EXPECT_EQ(out, review("game.games", {"--json", "--threads", "3"}).out);
    const json moves = json::parse(out)["games"][0]["moves"];
    ASSERT_EQ(moves.size(), 40);
    EXPECT_EQ(moves[0]["cells"], moves[0]["best"]);
    EXPECT_EQ(moves[0]["grade"], "best");
    EXPECT_GT(moves[25]["loss"], 0);
    EXPECT_THAT(review("game.games", {}).out, HasSubstr("Move 26: "));
}

TEST_F(ReviewCommand, WritesHtmlWhereThePageIsBuilt) {
    const Outcome outcome = review("game.games", {"--out", scratch_.path("review.html")});
    if (page_files().empty()) {
        EXPECT_TRUE(refused(outcome, "LONGBAR_PAGE"));
    } else {
        EXPECT_THAT(contents_of(scratch_.path("review.html")), HasSubstr("<title>Longbar review: game.games</title>"));
    }
}

TEST_F(ReviewCommand, RefusesBadInputInOneLine) {
    scratch_.write("cut.games", contents_of(scratch_.path("game.games")).substr(0, 60));
    scratch_.write("empty.csv", "board,cells\n");
    EXPECT_TRUE(refused(review("cut.games", {}), "cut.games"));
    const Outcome empty = review("empty.csv", {});  // the reader warns of it first
    EXPECT_EQ(empty.status, 1);
    EXPECT_THAT(empty.err, HasSubstr("empty.csv: there is no move to review"));
    EXPECT_TRUE(refused(review("missing.csv", {}), "missing.csv"));
    EXPECT_TRUE(refused(review("game.csv", {"--out", scratch_.path("review.pdf")}), ".html"));
    EXPECT_TRUE(refused(review("game.csv", {"--taps", "99"}), "99"));
}

TEST_F(ReviewCommand, NamesABadFileInAFolderAndReviewsTheRestInTheOrderOfTheirNumbers) {
    std::filesystem::create_directories(scratch_.path("week/monday"));
    const std::string game = contents_of(scratch_.path("game.games"));
    for (const char* name : {"week/game 10.games", "week/game 9.games", "week/monday/a.games", "week/.hidden.games"}) {
        scratch_.write(name, game);
    }
    scratch_.write("week/cut.games", game.substr(0, 60));
    scratch_.write("week/notes.txt", "");

    const Outcome outcome = review("week", {"--json"});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("cut.games"), HasSubstr("notes.txt")));
    const json report = json::parse(outcome.out);
    std::vector<std::string> files;
    for (const json& each : report["games"]) files.push_back(each["file"]);
    EXPECT_THAT(files, testing::ElementsAre("game 9.games", "game 10.games", "monday/a.games"));
    EXPECT_EQ(report["failed"][0]["file"], "cut.games");
    EXPECT_EQ(report["summary"]["games"], 3);
    EXPECT_EQ(report["summary"]["accuracy"], report["games"][0]["accuracy"]);
    EXPECT_THAT(review("week", {}).out, testing::AllOf(HasSubstr("What costs most"), HasSubstr("Not reviewed")));
}

TEST_F(ReviewCommand, AReportTooLongToKeepInMemoryIsWholeInTheFileAndOnThePipe) {
    constexpr std::size_t kCopies = 60;
    std::vector<std::string> flags(kCopies, scratch_.path("game.games"));
    flags.insert(flags.end(), {"--json", "--out", scratch_.path("all.json")});
    flags.insert(flags.begin(), {"review", "--player", "dt20"});
    const std::string out = run_longbar(flags).out;
    ASSERT_GT(out.size(), kMegabyte + kMegabyte / 10);
    EXPECT_TRUE(out == contents_of(scratch_.path("all.json")));
    EXPECT_EQ(json::parse(out)["games"].size(), kCopies);
}

TEST_F(ReviewCommand, RefusesAFolderWithNoGameAndAnOutputThatIsAnInput) {
    std::filesystem::create_directory(scratch_.path("empty"));
    EXPECT_TRUE(refused(review("empty", {}), "no video"));
    scratch_.write("game.json", "");
    EXPECT_TRUE(refused(review("game.json", {"--out", scratch_.path("game.json")}), "game.json"));
}

TEST(MoveCommand, DrawsTheBoardAndReadsItsOwnDrawingBack) {
    const auto move = [](const std::string& board, const std::vector<std::string>& more) {
        std::vector<std::string> words{"move", "--player", "dt20", "--piece", "I", "--board", board};
        words.insert(words.end(), more.begin(), more.end());
        return run_longbar(words).out;
    };
    const std::string rows = "##......../#########./#########./#########./#########.";
    const std::string text = move(rows, {});
    EXPECT_THAT(text, HasSubstr("│░░░░░░░░░░░░░░░░░░██│"));
    const std::size_t top = text.find('\n');
    const Scratch scratch;
    const std::string file = scratch.write("board.txt", text.substr(top, text.find("\n\n") - top));
    EXPECT_EQ(move(file, {"--json"}), move(rows, {"--json"}));
    const std::string digits = json::parse(move(rows, {"--json"}))["board"];
    const std::string link = "index.html#player=none&board=" + digits + "&piece=T&next=S&level=19";
    EXPECT_EQ(move(link, {"--json"}), move(rows, {"--json", "--next", "S", "--level", "19"}));
    EXPECT_THAT(move(rows, {"--played", "12:0 13:0 14:0 11:0"}), HasSubstr("passes up a tetris"));
}

using Link = Shell;

TEST_F(Link, ToStackRabbitGivesTheHandsThatNoFlagGives) {
    const std::string board = std::string(150, '0') + "00000000000000000000111000000011111111101111111110";
    const auto move = [&](const std::string& flags) { return output_of("longbar move --player dt10 --json " + flags); };
    const std::string link = fmt::format(
        "--board "
        "'https://example.org/"
        "engine?board={}&currentPiece=I&nextPiece=T&level=29&lines=230&reactionTime=18&inputFrameTimeline=X....' ",
        board);
    const std::string position = "--board " + board + " --piece I --next T --level 29 --lines 230 ";
    EXPECT_EQ(move(link), move(position + "--taps 12 --reaction 18"));
    EXPECT_NE(move(link), move(position));
    EXPECT_EQ(move(link + "--taps 30 --reaction 0"), move(position));
}

}  // namespace
}  // namespace longbar
