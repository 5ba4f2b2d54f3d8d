// Long recordings: which game a placement belongs to, and what is said of the rest.

#include <gmock/gmock.h>

#include "records/games_read.hpp"
#include "tracking/cell_sets.hpp"
#include "tracking/players/match_follower.hpp"
#include "tracking/recording.hpp"

namespace longbar {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

void expect_all_read(const Recording& recording, const Followed& read) {
    ASSERT_EQ(read.games.size(), recording.games.size());
    for (std::size_t game = 0; game < read.games.size(); ++game) {
        EXPECT_EQ(placements_of(read.games[game].turns), placements_of(recording.games[game])) << "game " << game + 1;
        EXPECT_EQ(summary_of(read.games[game]).gaps, 0);
    }
    EXPECT_EQ(tally(recording, read).wrong_counters, 0);
    EXPECT_THAT(read.unread, IsEmpty());
}

void expect_honest(const Recording& recording, const Followed& read) {
    const Tally counts = tally(recording, read);
    EXPECT_EQ(read.games.size(), recording.games.size());
    EXPECT_EQ(counts.wrong, 0);
    EXPECT_EQ(counts.wrong_counters, 0);
    EXPECT_EQ(counts.wrong_next, 0);
    EXPECT_EQ(counts.lost_in_silence, 0);
}

std::size_t frame_of_a_clear(const PlayedGame& game, std::size_t from_turn) {
    return std::find_if(game.turns.begin() + from_turn, game.turns.end(), rows_cleared)->frame;
}

TEST(Evening, EveryGameIsFoundAndNothingIsWrongOrLostInSilence) {
    for (const int rate : {25, 30, 60}) {
        SCOPED_TRACE(rate);
        const Recording recording = evening(rate);
        const Followed read = followed(recording.filmed(rate));
        expect_honest(recording, read);
        const Tally counts = tally(recording, read);
        EXPECT_GE(counts.found, 0.98 * counts.placements);
        EXPECT_GE(counts.counters, 0.98 * 3 * counts.found);
        for (const GameRecord& game : read.games) EXPECT_FALSE(game.pal || game.b_type || read.mirrored);
    }
}

TEST(Games, ATopOutItsCurtainAndTheMenusLeaveNoWarningAndCostNoLaterGame) {
    const PlayedGame first = styled_game({.pieces = 10, .tops_out = true}, 4);
    Recording recording;
    recording.menu(3).play(first).curtain().menu(20).play(steady_game());
    const Followed read = followed(recording.filmed());
    ASSERT_EQ(read.games.size(), 2);
    expect_honest(recording, read);
    EXPECT_GE(read.games[0].turns.size() + 1, first.turns.size());
    EXPECT_EQ(placements_of(read.games[1].turns), placements_of(steady_game().turns));
    EXPECT_THAT(read.unread, IsEmpty());
}

TEST(Games, TheTitleScreensDemoIsLeftOutAsAReplay) {
    for (const auto& [letters, games] : {std::pair("TJTSZJ", 0), {"TJTSZL", 1}}) {
        Stretch stretch;
        Board stack;
        for (const char letter : std::string_view(letters)) {
            Placement place = spawn_placement(parse_piece({&letter, 1}).value()).moved(stack.cell_count() % 7 - 3, 0);
            while (!stack.rests(place)) place = place.moved(0, 1);
            stretch.turns.push_back({.board = stack, .placement = place, .seconds = 2.0 * stretch.turns.size()});
            stack.add(place);
        }
        stretch.evidence.resize(stretch.turns.size() + 1);
        GameSorter sorter;
        sorter.add(stretch);
        sorter.end_game();
        EXPECT_EQ(sorter.games.size(), games);
        EXPECT_EQ(sorter.replays.size(), 1 - games);
    }
}

TEST(Games, AFirstPieceThatHangsHidesNoOtherOnADarkLevel) {
    const PlayedGame game = played_game(146, 1, 14);
    Recording recording;
    recording.play(game);
    expect_all_read(recording, followed(recording.filmed()));
}

TEST(Games, APauseAtAnyMomentLeavesNoGap) {
    const PlayedGame game = played_game(18, 1, 16);
    const std::size_t clear = frame_of_a_clear(game, 5);
    for (std::size_t at = clear - 60; at < clear + 40; at += 7) {
        SCOPED_TRACE(at);
        Recording recording;
        recording.play(game, 0, at).pause(3).play(game, at);
        expect_all_read(recording, followed(recording.filmed(30)));
    }
}

// The original blanks the field a frame before the piece, and shows it again a frame after.
TEST(Games, APauseAfterTheFirstPieceStartsNoNewGame) {
    const PlayedGame game = played_game(18, 1, 8);
    const std::size_t at = game.turns[0].frame + 25;
    const FieldReading piece_alone{.lit = without(reading_of(game.scenes[at]).lit, game.turns[1].board)};
    Recording recording;
    recording.play(game, 0, at).hold(piece_alone, 0.02).hold({}, 4).hold(piece_alone, 0.02).play(game, at);
    expect_all_read(recording, followed(recording.filmed()));
}

TEST(Games, NoBoardLacksAPieceThatADarkLevelHides) {
    const PlayedGame lit = styled_game({{.start_level = 19}, {.lines = 1400}, 40}, 2);
    PlayedGame dark = lit;
    const std::size_t dusk = lit.turns[12].frame;
    for (Scene& scene : std::span(dark.scenes).subspan(dusk)) std::ranges::replace(scene.blocks, 2, 0);
    Recording recording;
    recording.play(dark);
    const Followed read = followed(recording.filmed(30));
    expect_honest(recording, read);
    EXPECT_GE(tally(recording, read).found, 12);
}

TEST(Games, ACutToANewGameDuringAClearLosesNothing) {
    const PlayedGame second = played_game(19, 5, 12);
    Recording recording;
    recording.play(steady_game(), 0, frame_of_a_clear(steady_game(), 12) + 18).play(second);
    expect_all_read(recording, followed(recording.filmed(30)));
}

TEST(Games, ANewOneIsToldFromOneThatLeftAnEmptyOrNearlyEmptyField) {
    const PlayedGame long_game = played_game(19, 1, 200);
    const PlayedGame second = played_game(18, 5, 12);
    for (const int cells : {0, 2}) {
        const PlayedGame& first = cells == 0 ? steady_game() : long_game;
        const auto low = std::find_if(first.turns.begin() + 1, first.turns.end(),
                                      [&](const Turn& turn) { return turn.board.cell_count() == cells; });
        ASSERT_NE(low, first.turns.end()) << cells;
        Recording recording;
        recording.play(first, 0, low->frame - 20).play(second);
        expect_all_read(recording, followed(recording.filmed(30)));
    }
}

TEST(Games, TheSameGameTwiceIsTwoGames) {
    const PlayedGame game = played_game(18, 1, 15);
    Recording recording;
    recording.play(game).play(game).menu(2).play(game);
    const Followed read = followed(recording.filmed());
    ASSERT_EQ(read.games.size(), 3);
    EXPECT_THAT(read.replays, IsEmpty());
}

TEST(Replays, AreLeftOutAtAnySpeedAndFromTheVeryStart) {
    for (const auto& [from, to, slowness] : {std::tuple(13, 20, 1), {15, 20, 3}, {0, 9, 1}}) {
        SCOPED_TRACE(from);
        Recording recording;
        recording.play(steady_game(), 0, 60 * to).replay(from, to, slowness).play(steady_game(), 60 * to);
        const Followed read = followed(recording.filmed(30));
        expect_all_read(recording, read);
        ASSERT_EQ(read.replays.size(), 1);
        EXPECT_NEAR(read.replays[0].from, to, 3);
    }
}

TEST(Replays, AreKnownInAGameWhoseStartWasNotSeen) {
    Recording recording;
    recording.play(steady_game(), 900, 1500).replay(3, 10).play(steady_game(), 1500);
    expect_all_read(recording, followed(recording.filmed(30)));
}

TEST(Replays, OneThatHidesPlayLeavesAGapThatIsReported) {
    Recording recording;
    recording.play(steady_game(), 0, 1200).replay(10, 17).play(steady_game(), 1200 + 420);
    const Followed read = followed(recording.filmed(30));
    expect_honest(recording, read);
    ASSERT_EQ(read.unread.size(), 1);
    EXPECT_NEAR(read.unread[0].from, 20, 1.5);
    EXPECT_NEAR(read.unread[0].to, 27, 1.5);
    EXPECT_THAT(read.unread[0].reason, HasSubstr("replay"));
}

TEST(Banners, CostOnlyThePiecesThatTheyHideHoweverTheyAreRead) {
    for (int kind = 0; kind < 4; ++kind) {
        for (const double from : {3.0, 21.0, 33.5}) {
            SCOPED_TRACE(fmt::format("kind {} from {}", kind, from));
            Recording recording;
            recording.play(steady_game()).spoil(from, from + 4, [&](FieldReading& reading) {
                for (int x = 0; x < kColumns; ++x) {
                    const Column shown = std::array<Column, 4>{0, 0, 3, x % 3 == 0 ? 1U : 3U}[kind];
                    reading.lit.columns[x] = (reading.lit.columns[x] & ~3U) | shown;
                    reading.covered.columns[x] = kind == 0 ? 3 : 0;
                }
            });
            const Followed read = followed(recording.filmed(30));
            expect_honest(recording, read);
            EXPECT_GE(tally(recording, read).found, 54);
        }
    }
}

TEST(Unread, ACellThatStaysDarkCostsPlacementsButSpoilsNone) {
    for (const int column : {1, 4, 8}) {
        SCOPED_TRACE(column);
        Recording recording;
        recording.play(steady_game()).spoil(18, 30, [&](FieldReading& reading) { reading.lit.columns[column] &= ~2U; });
        expect_honest(recording, followed(recording.filmed(30)));
    }
}

TEST(Unread, TheLinesTellOfAStackThatLacksTwoCellsAfterACut) {
    for (const int column : {0, 3, 6}) {
        SCOPED_TRACE(column);
        Recording recording;
        recording.play(steady_game(), 0, 900).hold({}, 3).play(steady_game(), 1080, 1330);
        recording.spoil(0, 100, [](FieldReading& reading) { reading.counters.score = {}; });
        recording.spoil(18, 100, [&](FieldReading& reading) {
            for (const int x : {column, column + 1}) reading.lit.columns[x] &= ~1U;
        });
        expect_honest(recording, followed(recording.filmed(30)));
    }
}

TEST(Unread, PlayThatCannotBeFollowedIsReportedBeforeAndAfterAGame) {
    const auto smudge = [](FieldReading& reading) {
        for (Column& column : reading.lit.columns) column |= 0b1111;
    };
    Recording recording;
    recording.play(steady_game()).spoil(0, 10, smudge).spoil(45, 1000, smudge);
    const Followed read = followed(recording.filmed(30));
    expect_honest(recording, read);
    ASSERT_EQ(read.unread.size(), 2);
    EXPECT_NEAR(read.unread[0].to, 10, 1.5);
    EXPECT_NEAR(read.unread[1].from, 45, 1.5);
    EXPECT_NEAR(read.unread[1].to, recording.seconds(), 1.5);
}

TEST(Mirror, IsTurnedRoundAndItsCountersAreNotBelieved) {
    Recording recording;
    recording.play(steady_game()).spoil(0, 1000, [](FieldReading& reading) {
        std::ranges::reverse(reading.lit.columns);
        reading.next = kPieces[std::string_view("TLSOZJI").find(letter_of(*reading.next))];
        reading.counters = {{0x81}, {100}, {}};
    });
    const Followed read = followed(recording.filmed());
    EXPECT_TRUE(read.mirrored);
    expect_all_read(recording, read);
    EXPECT_EQ(read.games.at(0).turns.back().next, steady_game().turns.back().next);
}

// Batches of half a second. `place_of` gives a player's view at a time, or nothing.
using Staging = std::function<std::optional<FieldView>(int player, double seconds)>;

void broadcast(const std::vector<FieldReadings>& players, const Staging& place_of,
               const std::function<void(std::span<const FieldView>)>& see, std::size_t batch = 15) {
    for (std::size_t first = 0; first + batch <= players[0].size(); first += batch) {
        std::vector<FieldView> views;
        for (int player = 0; player < std::ssize(players); ++player) {
            std::optional<FieldView> view = place_of(player, players[0][first].moment.seconds);
            if (!view || first + batch > players[player].size()) continue;
            view->readings.assign(players[player].begin() + first, players[player].begin() + first + batch);
            views.push_back(*view);
        }
        see(views);
    }
}

TEST(Players, KeepTheirNumbersThroughCloseUpsSwapsAndNewGames) {
    std::vector<Recording> recordings(2);
    const std::array games{played_game(18, 1, 40), played_game(19, 2, 55), played_game(19, 3, 30),
                           played_game(18, 4, 30)};
    for (const int player : {0, 1}) {
        Recording& recording = recordings[player].play(games[player]);
        recording.hold({}, 55 - recording.seconds()).play(games[2 + player]);
        recording.hold({}, 95 - recording.seconds());
    }
    // It opens on the right-hand player alone. Later each fills the picture in turn, and then they change sides.
    const Staging staging = [](int player, double seconds) -> std::optional<FieldView> {
        const int alone = seconds < 6 ? 1 : seconds > 15 && seconds < 20 ? 0 : seconds >= 20 && seconds < 25 ? 1 : -1;
        if (alone >= 0) return player == alone ? std::optional(FieldView{.id = 9}) : std::nullopt;
        const int side = seconds > 32 ? 1 - player : player;
        return FieldView{.id = side, .x = 0.3F + 0.4F * side};
    };
    MatchFollower match;
    broadcast({recordings[0].filmed(30), recordings[1].filmed(30)}, staging, [&](auto views) { match.see(views); });
    const GamesRead read = match.finish();
    for (const int player : {0, 1}) {
        Followed own;
        std::ranges::copy_if(read.records, std::back_inserter(own.games),
                             [&](auto& game) { return game.player == player + 1; });
        const Tally counts = tally(recordings[player], own);
        EXPECT_EQ(own.games.size(), 2);
        EXPECT_EQ(counts.wrong, 0);
        EXPECT_GE(counts.found, counts.placements - 16);
    }
    EXPECT_THAT(as_read_from("", read).warnings, ElementsAre(HasSubstr("1 was not read from 0:19 to 0:26"),
                                                             HasSubstr("2 was not read from 0:14 to 0:21")));
}

TEST(Players, ACloseUpThatCouldBeEitherIsGivenToTheOneInWhosePlaceItsGameGoesOn) {
    std::vector<Recording> recordings(2);
    for (const int player : {0, 1})
        recordings[player].play(played_game(18, 1 + player, 30)).spoil(0, 100, [](auto& reading) {
            reading.counters = {};
        });
    // Nothing shows for four seconds, and then the right-hand player alone.
    const Staging staging = [](int player, double seconds) -> std::optional<FieldView> {
        if (seconds < 8 || seconds >= 20) return FieldView{.id = player, .x = 0.3F + 0.4F * player};
        return seconds >= 12 && player == 1 ? std::optional(FieldView{.id = 9}) : std::nullopt;
    };
    MatchFollower match;
    broadcast({recordings[0].filmed(30), recordings[1].filmed(30)}, staging, [&](auto views) { match.see(views); });
    const GamesRead read = match.finish();
    ASSERT_EQ(read.records.size(), 2);
    for (const int player : {0, 1}) EXPECT_EQ(tally(recordings[player], {{read.records[player]}}).wrong, 0);
    EXPECT_GE(read.records[1].turns.size(), 22);
}

TEST(Players, ThingsThatLookedLikeAFieldDoNotKeepOutALatecomer) {
    const Recording first = Recording().play(steady_game());
    const Recording late = Recording().hold({}, 30).play(played_game(19, 2, 12));
    const Staging staging = [](int player, double seconds) {
        const int place = player == 0 ? 0 : std::min(static_cast<int>(seconds) + 1, 24);
        return FieldView{.id = place, .x = 0.04F * place};
    };
    MatchFollower match;
    broadcast({first.filmed(30), late.filmed(30)}, staging, [&](auto views) { match.see(views); });
    const GamesRead read = match.finish();
    ASSERT_EQ(read.records.size(), 2);
    EXPECT_EQ(read.records[1].player, 2);
}

TEST(Players, WhatWasReadThroughACroppedFieldIsDroppedAndReported) {
    Recording recording;
    recording.play(steady_game());
    MatchFollower match;
    const Staging staging = [](int, double seconds) { return FieldView{.id = seconds > 30, .cut_off = seconds > 40}; };
    broadcast({recording.filmed(30)}, staging, [&](auto views) { match.see(views); });
    const GamesRead read = match.finish();
    EXPECT_NEAR(*read.records.at(0).turns.back().seconds, 30, 1.5);
    EXPECT_THAT(read.unread, ElementsAre(testing::Field(&UnreadPart::reason, HasSubstr("cropped"))));
}

TEST(Live, EachTurnIsToldOnceWithinASecondAndAGameEndsAtItsCurtain) {
    const PlayedGame first = styled_game({.pieces = 30, .tops_out = true}, 2);
    const PlayedGame second = played_game(19, 3, 30);
    Recording recording;
    recording.play(first).curtain();
    const double curtain = recording.seconds();
    recording.menu(5).play(second, 0, second.turns[25].frame + 45);
    MatchFollower match;
    Followed told{.games = {{.game = 1}, {.game = 2}}};
    std::vector<double> ends;
    const auto see = [&](std::span<const FieldView> views) {
        match.see(views);
        const double now = views[0].readings.back().moment.seconds;
        const GameNews news = match.take_news();
        for (const auto& [player, game, turn] : news.turns) {
            told.games.at(game - 1).turns.push_back(turn);
            if (turn.board.max_height() < 15) {
                EXPECT_LT(now - *turn.seconds, 0.9) << *turn.seconds;
            }
        }
        ends.insert(ends.end(), news.ended.size(), now);
    };
    broadcast({recording.filmed(30)}, [](int, double) { return FieldView{}; }, see, 6);
    const Tally counts = tally(recording, told);
    EXPECT_EQ(counts.wrong + counts.wrong_counters + counts.wrong_next, 0);
    EXPECT_GE(counts.found, counts.placements - 2);
    EXPECT_THAT(ends, ElementsAre(testing::Lt(curtain + 2)));
    EXPECT_THAT(match.finish().records, ElementsAre(testing::Field(&GameRecord::game, 2)));
}

}  // namespace
}  // namespace longbar
