#include <gtest/gtest.h>

#include <algorithm>

#include "arena/arena.hpp"
#include "host/shipped_players.hpp"
#include "host/thread_pool.hpp"
#include "players/opening.hpp"
#include "support/boards.hpp"
#include "support/consoles.hpp"

namespace longbar {
namespace {

using namespace button;

const std::vector<Rules> kRuleSets{
    {.max_lines = 8},
    {.start_level = 19, .limits = {.tap_hz = 13, .reaction_frames = 18}, .max_lines = 4},
    {.limits = {.das = true, .reaction_frames = 18}, .max_lines = 4},
    {.start_level = 39, .preview = false, .max_lines = 8, .killscreen = 39},
    {.limits = {.tap_hz = 13, .misdrops = 0.2}, .max_lines = 4, .region = Region::Pal, .goal = 20'000},
    {.set = RuleSet::Free, .start_level = 0, .max_lines = 8},
    {.set = RuleSet::Research, .start_level = 0, .preview = false, .max_lines = 8, .height = 10},
};

std::unique_ptr<Player> shipped(std::string_view name) {
    return std::move(load_player(std::string(name), {.search_nodes = 100}).value());
}

class EveryPlayer : public testing::TestWithParam<std::string_view> {};
INSTANTIATE_TEST_SUITE_P(, EveryPlayer, testing::ValuesIn(shipped_player_names()), [](const auto& test) {
    std::string name(test.param);
    std::erase(name, '-');
    return name;
});

TEST_P(EveryPlayer, ChoosesTheFirstOfItsBestRatedMoves) {
    const auto player = shipped(GetParam());
    Random random(1);
    for (int count = 0; count < 60; ++count) {
        Situation situation = first_situation(kRuleSets[count % kRuleSets.size()]);
        situation.board = random_board(random, situation.rules.height);
        situation.piece = draw_uniformly(random);
        if (situation.rules.preview) situation.next = draw_uniformly(random);
        const MoveList moves = legal_moves(situation);
        if (moves.empty()) continue;
        std::vector<Rating> ratings(moves.size());
        player->rate(situation, moves, ratings);
        ASSERT_EQ(player->choose(situation, moves), std::ranges::max_element(ratings) - ratings.begin());
    }
}

TEST_P(EveryPlayer, PlaysTheSameLegalGamesOnAnyNumberOfThreads) {
    const auto player = shipped(GetParam());
    Executor alone;
    ThreadPool pool(3);
    for (const Rules& rules : kRuleSets) {
        const Series series{.rules = rules, .games = 2, .record = true};
        const SeriesResult result = play_series(*player, series, alone);
        EXPECT_EQ(result.games, play_series(*player, series, pool).games) << describe(rules);
        for (const Turn& turn : result.records[0].turns) ASSERT_TRUE(turn.board.rests(turn.placement));
    }
}

std::vector<Buttons> buttons_until_lock(const Player& player, const Situation& situation) {
    Console console = console_at(situation);
    console.state = PlayState::Spawn;
    console.next = situation.piece;
    Bot bot(player, situation.rules);
    std::vector<Buttons> pressed;
    while (console.state == PlayState::Spawn || console.state == PlayState::Control) {
        console.step(pressed.emplace_back(bot.press(console)));
        console.next = *situation.next;
    }
    return pressed;
}

TEST(Reaction, NothingBeforeItsFrameDependsOnTheNextPiece) {
    const auto player = shipped("champion");
    Random random(2);
    int adjusted = 0;
    for (int count = 0; count < 40; ++count) {
        const InputLimits limits{random.between(10, 30), count % 3 == 0, random.between(1, 24)};
        Situation situation{random_board(random, 6), draw_uniformly(random), Piece::T, 18, 1, 0, {.limits = limits}};
        const std::vector<Buttons> first = buttons_until_lock(*player, situation);
        for (const Piece next : kPieces) {
            situation.next = next;
            const std::vector<Buttons> other = buttons_until_lock(*player, situation);
            if (other == first) continue;
            ++adjusted;
            const auto same_frames = std::ranges::mismatch(first, other).in1 - first.begin() - 1;  // less the spawn
            ASSERT_GE(same_frames, limits.reaction_frames) << describe(situation.rules) << situation.board;
        }
    }
    EXPECT_GT(adjusted, 20);
}

// Each turn on the console must be the move that the arena makes of the same situation, within the limits.
TEST(Bot, PlaysTheArenasMovesAndKeepsTheLimits) {
    const auto player = shipped("champion");
    for (const InputLimits limits : {InputLimits{},
                                     {24},
                                     {13, false, 21},
                                     {30, false, 18},
                                     {30, true, 18},
                                     {30, true},
                                     {30, true, 18, true},
                                     {15, false, 18, false, true}}) {
        for (const int level : {5, 18, 19}) {
            const Rules rules{.start_level = level, .limits = limits};
            SCOPED_TRACE(describe(rules));
            ConsoleGame game(*player, rules, level);
            std::optional<Move> expected = decide(*player, game.console().situation(rules));
            for (int since_press = 60; game.result().lines < 20; ++since_press) {
                ASSERT_FALSE(game.result().over());
                const Console before = game.console();
                const std::optional<Turn> turn = game.step();
                const Console& console = game.console();
                if (console.state == PlayState::Control && before.state == PlayState::Spawn) {
                    expected = decide(*player, console.situation(rules));
                }
                if (turn) {
                    ASSERT_EQ(turn->placement, expected.value().placement);
                }
                if (before.state != PlayState::Control || (console.held & ~before.held) == 0) continue;
                ASSERT_GE(std::exchange(since_press, 0), limits.quick_tap ? 1 : limits.das ? 6 : 60 / limits.tap_hz);
            }
            EXPECT_EQ(game.bot().replans(), 0);
        }
    }
}

TEST(Bot, PlaysPalAndTheDasOnlyRuleWithoutAChangeOfPlan) {
    const auto player = shipped("champion");
    for (const Rules& rules : {Rules{.limits = {25}, .region = Region::Pal},
                               {.limits = {.das = true, .reaction_frames = 15}, .region = Region::Pal},
                               {.limits = {.das = true, .reaction_frames = 18, .das_only = true}}}) {
        ConsoleGame game(*player, rules, 1);
        while (game.result().lines < 12 && !game.result().over()) game.step();
        EXPECT_FALSE(game.result().over()) << describe(rules);
        EXPECT_EQ(game.bot().replans(), 0) << describe(rules);
    }
}

TEST(Misdrops, AreAboutTheirShareOfThePiecesAtAnySpeed) {
    const auto player = std::move(load_player("champion", {.search_nodes = 0}).value());
    for (Rules rules : {Rules{.limits = {12}}, {.limits = {.das = true}}, {.start_level = 29}, {.start_level = 5}}) {
        rules.limits.misdrops = 0.05;
        int slipped = 0;
        for (int pieces = 0, seed = 0; pieces < 4000; ++seed) {
            for (PlacementGame game(rules, Random::stream(1, seed)); pieces < 4000; ++pieces) {
                const std::optional<Move> aim = decide(*player, game.situation());
                if (!aim) break;
                slipped += game.play(*aim).placement != aim->placement ? 1 : 0;
            }
        }
        EXPECT_NEAR(slipped, 200, 45) << describe(rules);
    }
}

TEST(Misdrops, HappenOnTheConsoleToo) {
    const auto player = shipped("dellacherie");
    const Rules rules{.limits = {.misdrops = 0.1}, .preview = false};
    int slipped = 0;
    for (int pieces = 0, seed = 0; pieces < 600; ++seed) {
        for (ConsoleGame game(*player, rules, seed); pieces < 600 && !game.result().over();) {
            const std::optional<Turn> turn = game.step();
            if (!turn) continue;
            ++pieces;
            slipped += decide(*player, situation_of(*turn, rules)).value().placement != turn->placement ? 1 : 0;
        }
    }
    EXPECT_NEAR(slipped, 60, 25);
}

TEST(Bot, CopesWithLostFrames) {
    const auto player = shipped("dellacherie");
    const Rules rules{.start_level = 18};
    Console console = Console::start(rules, 1);
    Bot bot(*player, rules);
    Random random(3);
    while (!console.game_over() && console.lines < 50) {
        const Buttons buttons = bot.press(console);
        console.step(random.chance(0.1) ? 0 : buttons);
    }
    EXPECT_FALSE(console.game_over());
}

}  // namespace
}  // namespace longbar
