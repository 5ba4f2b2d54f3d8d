#include "core/game_start.hpp"

#include <gtest/gtest.h>

#include "arena/arena.hpp"
#include "arena/statistics.hpp"
#include "host/shipped_players.hpp"
#include "nes/trace.hpp"
#include "support/boards.hpp"

namespace longbar {
namespace {

std::string letters_of(const GameRecord& record, std::size_t count) {
    std::string letters;
    for (const Turn& turn : std::span(record.turns).first(count)) letters += letter_of(turn.placement.piece());
    return letters;
}

SeriesResult played(Series series) {
    Executor serial;
    series.record = true;
    return play_series(*load_player("genetic").value(), series, serial);
}

TEST(GymSeed, DealsTetrisGymsPiecesHoweverTheGameIsPlayed) {
    for (const auto& [seed, pieces] : {std::pair("101010", "ZJOTLTZJLZJSZISIJOLI"),
                                       {"123456", "ZTZIJIJOZTSOSZJZOSLI"},
                                       {"87ab12", "OZIJSOTZSJTSTJZLOLJO"},
                                       {"133702", "OJSTZSIOLSIJTSZILJZJ"}}) {
        for (const bool on_console : {false, true}) {
            const Series series{.rules = {.max_lines = 10},
                                .games = 1,
                                .on_console = on_console,
                                .start = {.gym_seed = parse_gym_seed(seed).value()}};
            EXPECT_EQ(letters_of(played(series).records[0], 20), pieces) << seed;
        }
    }
}

TEST(GymSeed, IsSixDigitsFrom000200) {
    EXPECT_EQ(name_of(parse_gym_seed("0x00a2f0").value()), "00A2F0");
    for (const char* bad : {"", "0001FF", "12345", "1234567", "12345G", "-12345"})
        EXPECT_FALSE(parse_gym_seed(bad)) << bad;
}

TEST(GymSeed, EachGameOfASeriesCanBePlayedAgainByItsSeed) {
    const Series series{.rules = {.max_lines = 10}, .games = 2, .gym_seeds = true};
    const SeriesResult all = played(series);
    EXPECT_NE(letters_of(all.records[0], 20), letters_of(all.records[1], 20));
    EXPECT_EQ(played({.rules = series.rules, .seed = 9, .games = 1, .start = series.start_of(1)}).games[0],
              all.games[1]);
}

TEST(GymSeed, ATraceOfSuchAGameReplays) {
    const auto player = load_player("genetic").value();
    ConsoleGame game(*player, {.max_lines = 2}, 1, {.gym_seed = GymSeed{0x123456}});
    TraceWriter writer(game.console());
    while (!game.result().over()) {
        game.step();
        writer.add_frame(game.console());
    }
    const std::string trace = std::move(writer).finish();
    EXPECT_TRUE(replay_trace(trace).value() == trace);
}

TEST(GameStart, AGameGoesOnFromItsPositionAtTheLevelOfItsLines) {
    const Board ready = drawn_board(
        "#########."
        "#########."
        "#########."
        "#########.");
    for (const bool on_console : {false, true}) {
        const SeriesResult result = played({.rules = {.max_lines = 140},
                                            .games = 1,
                                            .on_console = on_console,
                                            .start = {ready, 136, Piece::I, Piece::S}});
        const Turn& first = result.records[0].turns.at(0);
        EXPECT_EQ(first.board, ready);
        EXPECT_EQ(first.level, 19);
        EXPECT_EQ(first.next, Piece::S);
        EXPECT_EQ(result.games[0].score, 1200 * 21);
        EXPECT_EQ(tetris_rate(result.games[0]), 1);
    }
}

TEST(Scorekeeper, KeepsEachPiecesPath) {
    const GameRecord record =
        played({.rules = {.limits = {.tap_hz = 12}, .max_lines = 4}, .games = 1, .on_console = true}).records[0];
    int taps = 0;
    for (const Turn& turn : std::span(record.turns).subspan(1)) {
        ASSERT_GE(turn.path.size(), 2);
        EXPECT_EQ(turn.path.front(), PathPoint{spawn_placement(turn.placement.piece())});
        EXPECT_EQ(turn.path.back().placement, turn.placement);
        if (turn.path.size() < 4) continue;
        ++taps;
        EXPECT_NEAR((turn.path[2].seconds - turn.path[1].seconds) / *record.frame_seconds, 5, 0.01);
    }
    EXPECT_GT(taps, 2);
}

}  // namespace
}  // namespace longbar
