#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "core/checksum.hpp"
#include "core/notation.hpp"
#include "core/text.hpp"
#include "host/record_files.hpp"
#include "nes/trace.hpp"
#include "records/games_file.hpp"
#include "records/games_read.hpp"
#include "records/record_csv.hpp"
#include "support/boards.hpp"
#include "support/files.hpp"
#include "support/played_game.hpp"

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
        for (Turn& turn : record.turns) {
            turn.das_charge = 0;
            turn.seconds.reset();
            turn.path.clear();
        }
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

TEST(GamesFile, KeepsEverything) {
    std::vector<GameRecord> records = two_games();
    records[1].rules = Rules{.limits = {.das = true, .quick_tap = true}, .killscreen = 39};
    records[0].rules = Rules{.limits = {.plain_moves = true}, .max_lines = 0};
    records.push_back({.turns = played_game(19, 3, 40).turns, .frame_seconds = 1 / 29.97, .pal = true});
    EXPECT_LT(format_games_file({&records[2], 1}).size(), 40 * 40);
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
    bytes[std::string_view("LONGBAR GAMES\n").size()] = 8;
    EXPECT_THAT(parse_games_file(bytes).error().message, HasSubstr("version 4"));
}

TEST(GamesFile, ReadsTheStoredSampleOfVersion2) {
    const GameRecord game =
        parse_games_file(contents_of(source_path("tests/data/records/version2.games"))).value().at(0);
    EXPECT_TRUE(game.rules->limits.quick_tap);
    for (const Turn& turn : game.turns) {
        EXPECT_EQ(turn.path.front().placement.y, 0);
        EXPECT_EQ(turn.path.back().placement, turn.placement);
        EXPECT_DOUBLE_EQ(*turn.seconds, static_cast<double>(turn.frame) / kNtscTiming.frames_per_second);
    }
}

// Most values are usual, and a few are at or past the edge of what a file holds.
GameRecord odd_record(Random& random) {
    const auto number = [&](std::int64_t usual) {
        const std::array<std::int64_t, 7> odd{-1, 0, 256, kMaxNumbering, kMaxCounter, kMaxCounter + 1, INT64_MIN};
        return random.chance(0.97) ? usual : odd[random.below(odd.size())];
    };
    const auto small = [&](int usual) { return static_cast<int>(number(usual)); };
    const auto time = [&] {
        const std::array<double, 7> times{0,
                                          random.below(1e6) / 1e3,
                                          random.below(1e6) / kNtscTiming.frames_per_second,
                                          random.uniform(),
                                          1e12,
                                          -1,
                                          std::nan("")};
        return times[random.below(random.chance(0.9) ? 5 : 7)];
    };
    GameRecord record{"a,\"b", small(2), small(3), {}, {}, number(9), time(), random.chance(0.5), random.chance(0.5)};
    record.rules = Rules{static_cast<RuleSet>(small(1)),
                         small(18),
                         {small(12), random.chance(0.3), small(5), random.chance(0.1)},
                         true,
                         number(0),
                         small(kRows),
                         small(39)};
    for (int count = random.below(4); count > 0; --count) {
        const Board board = random_board(random, 10);
        Placement place = spawn_placement(kPieces[random.below(kPieceCount)]);
        while (!board.rests(place)) place = place.moved(0, 1);
        record.turns.push_back({board,
                                place.moved(small(0) % 11, small(0) % 30),
                                Piece::I,
                                small(19),
                                number(4),
                                number(40),
                                16,
                                number(99),
                                random.chance(0.5),
                                time(),
                                {{place, static_cast<float>(time())}, {place.moved(small(1) % 11, 0), 0.25F}}});
    }
    return record;
}

TEST(RecordFiles, WhateverIsWrittenReadsBack) {
    const Scratch scratch;
    int written = 0;
    EXPECT_TRUE(rc::check([&](std::uint64_t seed) {
        Random random(seed);
        const std::vector records{odd_record(random)};
        if (write_records(scratch.path("a.games"), records)) {
            RC_ASSERT(bool{read_records(scratch.path("a.games")) == records});
            ++written;
        }
        if (write_records(scratch.path("a.csv"), records))
            RC_ASSERT(turn_count(read_records(scratch.path("a.csv")).value()) == turn_count(records));
    }));
    EXPECT_GT(written, 10);
}

TEST(Warnings, TellOfEachUnreadPartAndOfBType) {
    GamesRead games{.records = {{.pal = true}, {.game = 2, .b_type = true}}, .unread = {12, {2, 61.5, 3605, "why"}}};
    games = as_read_from("a.mp4", games);
    ASSERT_EQ(games.warnings.size(), 12);
    EXPECT_EQ(games.warnings[0], "a.mp4: player 2 was not read from 1:01 to 1:00:06: why");
    EXPECT_THAT(games.warnings[10], HasSubstr("2 more stretches were not read"));
    EXPECT_THAT(games.warnings[11], HasSubstr("game 2 of player 1 is B-type; such a game is not graded"));
    EXPECT_EQ(games.unread[0].file, "a.mp4");
}

TEST(RecordCsv, AHeaderAloneIsSpokenOf) {
    const Scratch scratch;
    EXPECT_THAT(read_record_file(scratch.write("a.csv", "board,cells\n")).value().warnings,
                testing::ElementsAre(HasSubstr("a header, but no row")));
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

TEST(RecordCsv, TakesNotAvailableForAnUnknownCounterAndNamesARowOfNotes) {
    const std::string table = "level,score,next,board,cells\nNA,NaN,NA," + kEmpty + ",18:0 18:1 19:0 19:1\n";
    EXPECT_EQ(counters_of(parse_record_csv(table, "").value().at(0).turns).at(0), "level -1 lines -1 score -1 next ?");
    EXPECT_THAT(parse_record_csv(table + "Total\n", "").error().message, HasSubstr("line 3: the row has no board"));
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
    EXPECT_THAT(text, HasSubstr(",\"'=SUM(A1,A2)\","));
    EXPECT_EQ(parse_record_csv(text, "").value().at(0).origin, "=SUM(A1,A2)");
}

}  // namespace
}  // namespace longbar
