#include <gmock/gmock.h>

#include "core/checksum.hpp"
#include "core/notation.hpp"
#include "core/text.hpp"
#include "draw/replay.hpp"
#include "nes/trace.hpp"
#include "records/games_file.hpp"
#include "records/record_csv.hpp"
#include "support/files.hpp"
#include "support/played_game.hpp"
#include "vision/layout.hpp"

namespace longbar {
namespace {

using testing::HasSubstr;

std::vector<GameRecord> two_games() {
    std::vector<GameRecord> records{{"match.mp4", 1, 1, std::nullopt, played_game(18, 1, 30).turns},
                                    {"match.mp4", 2, 1, std::nullopt, played_game(19, 2, 20).turns}};
    records[0].turns.erase(records[0].turns.begin() + 10);
    records[0].turns[10].after_gap = true;
    records[1].turns[4].score = records[1].turns[5].lines = std::nullopt;
    for (GameRecord& record : records) {
        for (Turn& turn : record.turns) turn.das_charge = 0;
    }
    return records;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

const std::string kEmpty(kCells, '0');

TEST(RecordCsv, TellsPastedFilesFromShuffledRows) {
    std::vector<GameRecord> records = two_games();
    std::string pasted;
    for (GameRecord& record : records) {
        record.player = record.game = 1;
        for (Turn& turn : record.turns) turn.frame = 50 * (&turn - record.turns.data());
        pasted += format_record_csv({&record, 1});
    }
    const auto both = parse_record_csv(pasted, "").value();
    ASSERT_EQ(both.size(), 2);
    for (const int game : {0, 1}) {
        EXPECT_EQ(both[game].game, game + 1);
        EXPECT_EQ(placements_of(both[game].turns), placements_of(records[game].turns));
    }

    const std::string table = format_record_csv({&records[1], 1});
    const std::size_t header = table.find('\n') + 1;
    const std::size_t middle = table.find('\n', table.size() / 2) + 1;
    const std::string swapped = table.substr(0, header) + table.substr(middle) + table.substr(header, middle - header);
    EXPECT_TRUE(parse_record_csv(swapped, "").value() == parse_record_csv(table, "").value());
}

TEST(Replay, ScoresByTheRulesOfTheGame) {
    Scene last;
    Replay replay([&](const Scene& scene) { last = scene; });
    const Board board = parse_board(std::string(190, '0') + "0000111111").value();
    replay.play({board, parse_cells("19:0 19:1 19:2 19:3").value(), {}, 0, 9, 9}, RuleSet::Research);
    replay.finish();
    EXPECT_EQ(std::tuple(last.level, last.lines, last.score), std::tuple(0, 10, 10));
}

TEST(GamesFile, KeepsEverything) {
    std::vector<GameRecord> records = two_games();
    records[1].rules = Rules{.limits = {.das = true}, .killscreen = 39};
    records[1].final_score = 3'000'000;
    records[1].turns[2].das_charge = 16;
    EXPECT_TRUE(parse_games_file(format_games_file(records)).value() == records);
}

TEST(GamesFile, NoticesEveryCutAndEveryChangedByte) {
    const std::string bytes = format_games_file(two_games());
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        std::string changed = bytes;
        changed[at] ^= 0x10;
        EXPECT_FALSE(parse_games_file(changed)) << at;
        EXPECT_FALSE(parse_games_file(bytes.substr(0, at))) << at;
    }
}

TEST(GamesFile, ReadsTheStoredSampleAndRefusesANewerVersionByName) {
    std::string bytes = contents_of(source_path("tests/data/records/version1.games"));
    const auto table = parse_record_csv(contents_of(source_path("tests/data/records/version1.csv")), "");
    EXPECT_EQ(placements_of(parse_games_file(bytes).value().at(0).turns), placements_of(table.value().at(0).turns));
    bytes[std::string_view("LONGBAR GAMES\n").size()] = 4;
    EXPECT_THAT(parse_games_file(bytes).error().message, HasSubstr("version 2"));
}

TEST(GamesFile, RefusesTooManyGamesOrTurnsBeforeKeepingAny) {
    const auto error_of = [](std::string bytes) {
        const std::uint64_t sum = checksum(bytes);
        for (int shift = 0; shift < 64; shift += 8) bytes += static_cast<char>(sum >> shift);
        return parse_games_file(bytes).error().message;
    };
    const std::string billion = "\x80\xA8\xD6\xB9\x07";
    EXPECT_EQ(error_of("LONGBAR GAMES\n\x02" + billion), "more than the limit of 2,000,000 games");
    std::vector<GameRecord> records = two_games();
    records[0].turns[2].das_charge = 16;
    records.emplace_back();
    const std::string bytes = format_games_file(records);
    const std::string before_last_count = bytes.substr(0, bytes.size() - sizeof(std::uint64_t) - 1);
    EXPECT_EQ(error_of(before_last_count + billion), "more than the limit of 10,000,000 placements");
}

TEST(RecordCsv, KeepsTurnsPlayersAndGaps) {
    EXPECT_TRUE(parse_record_csv(format_record_csv(two_games()), "match.mp4").value() == two_games());
}

TEST(RecordCsv, ReadsTheSameAfterASpreadsheet) {
    const std::string clean = format_record_csv(two_games());
    std::string reordered;
    for (std::string_view rest = clean; !rest.empty();) {
        const std::string_view line = take_line(rest);
        reordered += fmt::format("\"{}\",{}\n", line.substr(line.rfind(',') + 1), line.substr(0, line.rfind(',')));
    }
    for (const std::string& saved :
         {"\xEF\xBB\xBF" + replaced(replaced(clean, ",", ";"), "\n", "\r\n"), replaced(clean, ",", "\t"),
          lower_case(clean), replaced(clean, "board", "Board"), "My games,,\n\n" + clean + ",,,\n", reordered}) {
        const auto read = parse_record_csv(saved, "match.mp4");
        ASSERT_TRUE(read) << read.error().message;
        EXPECT_TRUE(*read == two_games()) << saved.substr(0, 100);
    }
}

TEST(RecordCsv, NamesTheLineAndTheCause) {
    const auto error_of = [](const std::string& row) {
        return parse_record_csv("current,board,cells\n" + row, "").error().message;
    };
    EXPECT_THAT(error_of("O,1.1E+19,18:0 18:1 19:0 19:1"), HasSubstr("line 2: the board is '1.1E+19': a spreadsheet"));
    EXPECT_THAT(error_of("O,0,18:0 18:1 19:0 19:1"), HasSubstr("turned it into a number"));
    EXPECT_THAT(error_of("O," + kEmpty + ",8:0 8:1 9:0 9:1"), HasSubstr("rest on nothing"));
    EXPECT_THAT(error_of("T," + kEmpty + ",18:0 18:1 19:0 19:1"), HasSubstr("its cells form O"));
}

TEST(RecordCsv, NamesTheLimitThatIsPassed) {
    const auto error_of = [](const std::string& text) { return parse_record_csv(text, "").error().message; };
    EXPECT_EQ(error_of(std::string(30'000, ',')), "line 1: the row has more than the limit of 20,000 columns");
    EXPECT_EQ(error_of("board,cells\n" + std::string(2 << 20, '0')),
              "line 2: the row is longer than the limit of 1 MB");
    EXPECT_EQ(error_of("board,cells" + std::string(3'000'001, '\n')), "more than the limit of 3,000,000 lines");
}

TEST(Trace, NamesTheLimitThatIsPassed) {
    EXPECT_EQ(replay_trace("\n" + std::string(1001, 'F')).error().message,
              "line 2: longer than the limit of 1,000 bytes");
    EXPECT_EQ(replay_trace(std::string(4'000'001, '\n')).error().message, "more than the limit of 4,000,000 lines");
}

TEST(Messages, ShortenANameBetweenItsLetters) {
    const std::string start(59, 'x');
    EXPECT_EQ(in_quotes(start + "é.csv"), "'" + start + "...'");
}

TEST(RecordCsv, TextNeverBecomesAFormula) {
    std::vector<GameRecord> records = two_games();
    records[0].origin = "=SUM(A1,A2)";
    const std::string text = format_record_csv(records);
    EXPECT_THAT(text, HasSubstr(",\"'=SUM(A1,A2)\"\n"));
    EXPECT_EQ(parse_record_csv(text, "").value().at(0).origin, "=SUM(A1,A2)");
}

TEST(LayoutFile, ComesBackAsItWasWritten) {
    const auto layouts = parse_layout(contents_of(source_path("tests/data/records/version1.layout.json"))).value();
    ASSERT_EQ(layouts.size(), 2);
    EXPECT_TRUE(layouts[0].field == (Rect{96, 48, 80, 160}));
    EXPECT_EQ(layouts[0].score.at(0).digits, 7);
    EXPECT_TRUE(parse_layout(format_layout(layouts)).value() == layouts);
}

TEST(LayoutFile, NamesWhatIsWrong) {
    const auto error_of = [](const std::string& text) { return parse_layout(text).error().message; };
    EXPECT_EQ(error_of("{\n\"version\": 1,\n}"), "line 3: not valid JSON");
    EXPECT_THAT(error_of(R"({"version": 2})"), HasSubstr("version is '2'"));
    EXPECT_THAT(error_of(R"({"fields": [{"field": [0, 0, -5, 9]}]})"), HasSubstr("field 1: field: expected [x"));
    EXPECT_THAT(error_of(R"({"fields": [{"field": [0, 0, 9, 9], "scor": 1}]})"), HasSubstr("unknown key 'scor'"));
    EXPECT_THAT(error_of(std::string(5000, '[')), HasSubstr("too large"));
}

}  // namespace
}  // namespace longbar
