#include "tracking/games/counters.hpp"

#include <gmock/gmock.h>

#include "support/boards.hpp"
#include "tracking/recording.hpp"

namespace longbar {
namespace {

using Display = std::function<void(ShownCounters&)>;

// The game from a frame on, with its counters shown in some way.
GameRecord read_as(const PlayedGame& game, const Display& display, std::size_t from = 0) {
    Recording recording;
    recording.play(game, from).spoil(0, 1e6, [&](FieldReading& reading) { display(reading.counters); });
    const Followed read = followed(recording.filmed(30));
    EXPECT_EQ(read.games.size(), 1);
    return read.games.empty() ? GameRecord{} : read.games[0];
}

// "level lines score": each is right on every turn, blank on every turn, right or blank (partly), or wrong on some.
std::string verdict(const GameRecord& read, const PlayedGame& game) {
    const auto judge = [&](auto counter) {
        std::size_t right = 0;
        for (const Turn& turn : read.turns) {
            const auto truth = std::ranges::find_if(game.turns, [&](const Turn& other) {
                return other.board == turn.board && other.placement == turn.placement;
            });
            if (truth == game.turns.end() || (turn.*counter && turn.*counter != (*truth).*counter)) return "wrong";
            right += turn.*counter ? 1 : 0;
        }
        return right == 0 ? "blank" : right == read.turns.size() ? "right" : "partly";
    };
    return fmt::format("{} {} {}", judge(&Turn::level), judge(&Turn::lines), judge(&Turn::score));
}

std::string verdict_on(const PlayedGame& game, const Display& display, std::size_t from = 0) {
    return verdict(read_as(game, display, from), game);
}

PlayedGame with_more_points(PlayedGame game, std::int64_t points) {
    for (Scene& scene : game.scenes) scene.score += points;
    for (Turn& turn : game.turns) *turn.score += points;
    return game;
}

PlayedGame late_game(int start_level, std::int64_t lines, std::int64_t points, std::size_t pieces = 60) {
    return with_more_points(styled_game({{.start_level = start_level}, {.lines = lines}, pieces}, 3), points);
}

constexpr std::size_t kMidway = 700;  // frames

TEST(Counters, MisreadDigitsAndOtherNumbersOnTheScreenDoNoHarm) {
    int frame = 0;
    const Display display = [&](ShownCounters& shown) {
        auto& [level, lines, score] = shown;
        if (*lines[0] % 10 == 6) *lines[0] += 2;
        if (++frame < 300) level[0] = 0x13;
        if (frame > 400 && frame / 100 % 5 == 2) *score[0] += 80'000;
        score = {10'000, score[0]};  // the top score stands nearer
        lines = {228, lines[0]};     // and so does a statistic
    };
    EXPECT_EQ(verdict_on(steady_game(), display), "right right right");
}

TEST(Counters, ANumberThatDoesNotKeepStepIsNotTakenForOneThatIsMissing) {
    int frame = 0;
    const Display display = [&](ShownCounters& shown) {
        const int lead = std::abs(*shown.score[0] - ++frame / 200 * 1900);
        shown = {{0x69}, {228}, {lead, 10'000}};
    };
    EXPECT_EQ(verdict_on(steady_game(), display, kMidway), "right blank blank");
    EXPECT_EQ(verdict_on(steady_game(), [](ShownCounters& shown) { shown.score = {10'000}; }), "right right blank");
}

TEST(Counters, TheLevelFollowsFromTheScoreWhereItIsNotShown) {
    EXPECT_EQ(verdict_on(steady_game(), [](ShownCounters& shown) { shown.level = shown.lines = {}; }),
              "right right right");
    EXPECT_EQ(verdict_on(steady_game(), [](ShownCounters& shown) { shown.lines = {}; }, kMidway), "right blank right");
}

TEST(Counters, OneThatGoesWrongAndStaysWrongIsNotBelieved) {
    const Display lines_jump = [](ShownCounters& shown) { *shown.lines[0] += *shown.lines[0] >= 8 ? 390 : 0; };
    EXPECT_EQ(verdict_on(steady_game(), lines_jump), "right right right");
    EXPECT_EQ(verdict_on(steady_game(), lines_jump, 300), "right right right");
    const Display score_jump = [](ShownCounters& shown) { *shown.score[0] += *shown.lines[0] >= 8 ? 70'000 : 0; };
    EXPECT_EQ(verdict_on(steady_game(), score_jump), "right right right");
    EXPECT_EQ(verdict_on(steady_game(), score_jump, 300), "right right blank");
    const Display level_jump = [](ShownCounters& shown) { shown.level[0] = *shown.lines[0] >= 4 ? 0x10 : 0x18; };
    EXPECT_EQ(verdict_on(steady_game(), level_jump), "right right right");
}

TEST(Counters, OneThatGoesWrongAcrossAGapDoesNotStartAnotherGame) {
    Recording recording;
    recording.play(steady_game(), 0, 1500).hold({}, 3).play(steady_game(), 1680);
    recording.spoil(28, 1000, [](FieldReading& reading) { *reading.counters.lines[0] += 400; });
    const Followed read = followed(recording.filmed(30));
    ASSERT_EQ(read.games.size(), 1);
    EXPECT_EQ(verdict(read.games[0], steady_game()), "right partly right");
}

TEST(Counters, PushDownPointsThatWereNotSeenLeaveTheScoreBlank) {
    const PlayedGame game = styled_game({.rules = {.start_level = 9}, .pieces = 30, .pushes_down = true}, 1);
    EXPECT_EQ(verdict_on(game, [](ShownCounters&) {}), "right right right");
    EXPECT_EQ(
        verdict_on(game,
                   [](ShownCounters& shown) { shown.score[0] = *shown.lines[0] < 5 ? shown.score[0] : std::nullopt; }),
        "right right partly");
}

TEST(Counters, EveryScoreDisplayIsCountedOnPastItsEnd) {
    for (const int wrap : {1'000'000, 1'600'000, 3'600'000, 10'000'000}) {
        const PlayedGame game = late_game(18, wrap < 2'000'000 ? 300 : 900, wrap - 15'000);
        EXPECT_EQ(verdict_on(
                      game, [&](ShownCounters& shown) { *shown.score[0] %= wrap; }, 200),
                  "right right right")
            << wrap;
    }
    const Display capped = [](ShownCounters& shown) { shown.score[0] = std::min(*shown.score[0], 999'999); };
    EXPECT_EQ(verdict_on(late_game(18, 200, 990'000), capped, 200), "right right right");
}

TEST(Counters, AHiddenScoreIsBlankAndOneThatHasWrappedOutOfSightToo) {
    EXPECT_EQ(verdict_on(steady_game(), [](ShownCounters& shown) { shown.score = {}; }), "right right blank");
    EXPECT_EQ(verdict_on(
                  late_game(18, 420, 1'650'000), [](ShownCounters& shown) { *shown.score[0] %= 1'600'000; }, 200),
              "right right blank");
}

TEST(Counters, LinesPassAThousandAndLevelsRunTo255) {
    const auto as_it_is = [](ShownCounters&) {};
    EXPECT_EQ(verdict_on(late_game(18, 990, 5'000'000), as_it_is, 200), "right right right");
    EXPECT_EQ(verdict_on(
                  late_game(18, 990, 5'000'000), [](ShownCounters& shown) { *shown.lines[0] %= 1000; }, 200),
              "right right right");
    EXPECT_EQ(verdict_on(late_game(18, 3270, 30'000'000), as_it_is, 200), "right right right");
    EXPECT_EQ(verdict_on(styled_game({.rules = {.start_level = 146}}, 1), as_it_is), "right right right");
}

TEST(Counters, AGarbledLevelIsWorkedOutOrLeftBlank) {
    const Display garbled = [](ShownCounters& shown) {
        shown.level[0] = 10 * (level_at(18, *shown.lines[0]) - 30);
        shown.score = {};
    };
    EXPECT_EQ(verdict_on(late_game(18, 270, 0), garbled, 200), "right right blank");
    // Level 138 shows as 09, and nothing on the screen tells from which level the game began.
    const GameRecord read = read_as(
        late_game(18, 1320, 0, 20), [](ShownCounters& shown) { shown = {{0x09}, shown.lines, {999'999}}; }, 200);
    EXPECT_EQ(read.turns.back().level, std::nullopt);
    EXPECT_GE(read.turns.back().lines, 1320);
}

TEST(Counters, Level30IsNotTakenFor0WhereTheLinesAreHidden) {
    const Display without_lines = [](ShownCounters& shown) {
        const int level = level_at(18, *shown.lines[0]);
        shown = {{level < 30 ? level_digits(level) : 10 * (level - 30)}, {}, {999'999}};
    };
    const GameRecord read = read_as(late_game(18, 232, 0), without_lines, 200);
    EXPECT_EQ(verdict(read, late_game(18, 232, 0)).substr(0, 11), "right blank");
    EXPECT_EQ(read.turns.back().level, 31);
}

TEST(Counters, TheFreeLineAfterAResetDuringAClearIsCounted) {
    PlayedGame game = played_game(18, 1, 20);
    for (Scene& scene : std::span(game.scenes).subspan(game.turns[0].frame + 10)) scene.lines += 1;
    for (Scene& scene : std::span(game.scenes).subspan(game.turns[0].frame + 10)) scene.score += 760;
    for (Turn& turn : std::span(game.turns).subspan(1)) turn.lines = *turn.lines + 1;
    for (Turn& turn : std::span(game.turns).subspan(1)) turn.score = *turn.score + 760;
    EXPECT_EQ(verdict_on(game, [](ShownCounters&) {}), "right right right");
}

TEST(Counters, AnEmptyFieldDoesNotMakeTheLinesZeroWhereOthersAreShown) {
    const GameRecord read = read_as(late_game(18, 27, 0, 3), [](ShownCounters&) {});
    EXPECT_THAT(read.turns.at(0).lines, testing::AnyOf(std::nullopt, 27));
}

TEST(Counters, OneReadingOfAGarbledLevelIsUndone) {
    EXPECT_EQ(level_shown_as(0x29, 235), 29);
    EXPECT_EQ(level_shown_as(0x00, 245), 30);
    EXPECT_EQ(level_shown_as(0x0A, 250), 31);
    EXPECT_EQ(level_shown_as(0x14, 260), 32);
    EXPECT_EQ(level_shown_as(0x14, 140), 14);
    EXPECT_EQ(level_shown_as(0x00, 5), 0);
    EXPECT_EQ(level_shown_as(0x0A, std::nullopt), std::nullopt);
    EXPECT_EQ(level_shown_as(0x09, 1320), std::nullopt);
}

TEST(Variants, BTypeIsToldByItsLinesRunningDown) {
    const PlayedGame game = styled_game({{.start_level = 9}, {.board = drawn_board("#.##.###..\n##.#.##.##")}, 30}, 1);
    const GameRecord read = read_as(game, [](ShownCounters& shown) { shown.lines[0] = 25 - *shown.lines[0]; });
    EXPECT_TRUE(read.b_type);
    EXPECT_EQ(verdict(read, game), "right blank right");
    EXPECT_FALSE(read_as(game, [](ShownCounters&) {}).b_type);
}

TEST(Variants, OneMisreadingOfTheLinesMakesNoBType) {
    const PlayedGame game = played_game(18, 1, 60);
    const auto clear = std::ranges::find_if(game.turns, rows_cleared);
    const int rows = rows_cleared(*clear);
    Stretch stretch{.turns = {clear - 2, std::find_if(clear + 1, game.turns.end(), rows_cleared) + 1}};
    stretch.evidence.assign(stretch.turns.size() + 1, {.shown = {.lines = {rows}}});
    stretch.evidence[0].shown.lines = {2 * rows};
    stretch.evidence[1].shown.lines = stretch.evidence[2].shown.lines = {0};
    ASSERT_GT(stretch.turns.size(), 5);
    settle_counters({&stretch, 1});
    EXPECT_FALSE(stretch.counts_down);
    EXPECT_EQ(stretch.turns.back().lines, rows);
}

// PAL has 50 frames a second, and at each of these levels the gravity that NTSC has at another.
TEST(Variants, PalIsToldByItsSpeed) {
    for (const auto& [level, like] : {std::pair(9, 10), {12, 13}, {15, 18}, {18, 19}, {19, 29}}) {
        for (const bool pal : {false, true}) {
            Recording recording;
            const PlayedGame game = played_game(pal ? like : level, 1, 24);
            recording.play(game).spoil(0, 1000, [&](FieldReading& reading) {
                reading.counters.level[0] = level_digits(level);
                reading.counters.score = {};
            });
            const Followed read = followed(recording.filmed(level == 15 ? 25 : 30, pal ? 50.0 / 60 : 1));
            EXPECT_EQ(read.games.at(0).pal, pal) << level;
            EXPECT_EQ(placements_of(read.games[0].turns), placements_of(game.turns));
        }
    }
}

}  // namespace
}  // namespace longbar
