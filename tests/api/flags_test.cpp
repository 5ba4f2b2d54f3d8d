#include "api/flags.hpp"

#include <gmock/gmock.h>

#include "api/arena.hpp"
#include "api/json.hpp"
#include "host/host_context.hpp"

namespace longbar::api {
namespace {

std::string error_of(const Fields& fields) {
    ArenaRequest request;
    const Status filled = fill(request.flags(), fields);
    HostContext context(1);
    const auto players = open_players({.players = {"dt10"}}, context).value();
    return filled ? arena(request, players, context).error().message : filled.error().message;
}

TEST(Flags, FieldsFillARequestAndEmptyOnesLeaveTheDefaults) {
    ArenaRequest request;
    ASSERT_TRUE(fill(request.flags(), {{"rules", "free"}, {"level", " "}, {"games", " 7 "}, {"no-preview", "true"}}));
    EXPECT_EQ(request.games, 7);
    EXPECT_EQ(describe(request.game.rules().value()), "free rules, level 0, no preview, up to 1,490 lines");
}

TEST(Flags, ABadFieldIsNamed) {
    EXPECT_EQ(error_of({{"level", "300"}}), "level is 300; expected 0 to 255");
    EXPECT_EQ(error_of({{"games", "1.5"}}), "games is '1.5'; expected a whole number");
    EXPECT_EQ(error_of({{"console", "yes"}}), "console is 'yes'; expected true or false");
}

TEST(Flags, SettingsThatClashAreRefused) {
    using testing::HasSubstr;
    EXPECT_THAT(error_of({{"quick-tap", "true"}}), HasSubstr("needs --taps das"));
    EXPECT_THAT(error_of({{"plain-moves", "true"}, {"taps", "das"}}), HasSubstr("is for tapping"));
    EXPECT_THAT(error_of({{"gym-seed", "123456"}, {"gym-seeds", "true"}}), HasSubstr("both given"));
    EXPECT_THAT(error_of({{"gym-seed", "123456"}, {"rules", "research"}}), HasSubstr("needs nes or free rules"));
    EXPECT_THAT(error_of({{"lines", "230"}, {"max-lines", "230"}}), HasSubstr("raise --max-lines"));
    EXPECT_THAT(error_of({{"board", std::string(190, '0') + "1111111111"}}), HasSubstr("row 1 from the floor is full"));
}

TEST(Arena, ChecksARequestThatNoFrontEndHasSeen) {
    Context context;
    EXPECT_EQ(arena({.games = 0}, {}, context).error().message, "--games is 0; expected 1 to 1,000,000");
}

TEST(Arena, RecordsTheFirstPlacementsAndPlaysAllGamesOnAnyThreads) {
    const ArenaRequest request{.game = {.players = {"dt10", "dt20"}, .rule_set = "research", .max_lines = 2000},
                               .games = 5};
    for (const auto& [threads, room] : {std::pair(1, 12'000), std::pair(4, 12'000), std::pair(4, 26'000)}) {
        HostContext context(threads);
        const auto players = open_players(request.game, context).value();
        ArenaResult whole = arena(request, players, context, 1'000'000).value();
        ArenaResult cut = arena(request, players, context, room).value();
        EXPECT_EQ(format_games_csv(cut), format_games_csv(whole));
        const std::vector<GameRecord> kept = take_records(cut);
        std::vector<GameRecord> expected = take_records(whole);
        ASSERT_EQ(turn_count(kept), room);
        expected.resize(kept.size());
        expected.back().turns.resize(kept.back().turns.size());
        expected.back().final_score.reset();
        EXPECT_TRUE(kept == expected);
    }
}

TEST(Arena, OneGameHasNoInterval) {
    HostContext context(1);
    const ArenaRequest request{.game = {.players = {"dt10"}, .max_lines = 1}, .games = 1};
    const Json report = json_of(arena(request, open_players(request.game, context).value(), context).value());
    EXPECT_TRUE(report["players"][0]["score_ci95"].is_null());
}

TEST(Arena, ItsTableHasARowForEachGameAndKeepsNamesAsText) {
    HostContext context(1);
    const ArenaRequest request{.game = {.players = {"dt10"}, .max_lines = 1}, .games = 2, .gym_seeds = true};
    auto players = open_players(request.game, context).value();
    players[0].name = "=1+1";
    EXPECT_THAT(format_games_csv(arena(request, players, context).value()),
                testing::MatchesRegex("player,game,score,lines,level,pieces,tetrises,ended,gym_seed\n"
                                      "(\"?'=1\\+1\"?,[12],[0-9]+,[12],18,[0-9]+,0,line_cap,0x[0-9A-F]{6}\n){2}"));
}

}  // namespace
}  // namespace longbar::api
