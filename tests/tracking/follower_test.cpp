#include "tracking/players/follower.hpp"

#include <gmock/gmock.h>

#include "core/drops.hpp"
#include "host/record_files.hpp"
#include "import/ngf.hpp"
#include "support/boards.hpp"
#include "support/files.hpp"
#include "tracking/cell_sets.hpp"
#include "tracking/recording.hpp"

namespace longbar {
namespace {

using testing::HasSubstr;
using testing::IsSubsetOf;

// It likes tucks and spins, and soon locks pieces above the top.
class Bungler : public Player {
public:
    void rate(const Situation& situation, std::span<const Move> moves, std::span<Rating> ratings) const override {
        Random random(situation.board.columns[3] * 31 + situation.board.columns[6] + index_of(situation.piece));
        for (std::size_t i = 0; i < moves.size(); ++i) {
            const Placement place = moves[i].placement;
            ratings[i] = place.y + random.below(4) + (is_straight_drop(situation.board, place) ? 0 : 4);
        }
    }
};

FieldReadings readings_of(const PlayedGame& game) { return Recording().play(game).filmed(); }

std::vector<Turn> only_game(const FieldReadings& readings) {
    const std::vector<GameRecord> games = followed(readings).games;
    EXPECT_EQ(games.size(), 1);
    return games.empty() ? std::vector<Turn>{} : games[0].turns;
}

TEST(Follower, FindsEveryPlacementAndCounterAndTheFrameOfTheLock) {
    const PlayedGame& game = steady_game();
    const std::vector<Turn> turns = only_game(readings_of(game));
    ASSERT_EQ(placements_of(turns), placements_of(game.turns));
    EXPECT_EQ(counters_of(turns), counters_of(game.turns));
    for (std::size_t i = 0; i < turns.size(); ++i) EXPECT_NEAR(turns[i].frame, game.turns[i].frame, 4);
}

TEST(Follower, FollowsTucksAndLocksAboveTheTopToTheTopOut) {
    int tucks = 0;
    int above_top = 0;
    for (int seed = 0; seed < 40; ++seed) {
        const PlayedGame game = played_game(Bungler(), seed % 2 == 0 ? 15 : 29, seed, 200);
        std::vector<Turn> turns = only_game(readings_of(game));
        // No later picture can confirm a last piece that is partly out of sight, or hidden by the one that tops out.
        ASSERT_LE(turns.size(), game.turns.size()) << seed;
        ASSERT_GE(turns.size() + 1, game.turns.size()) << seed;
        ASSERT_EQ(placements_of(turns), placements_of({game.turns.begin(), game.turns.begin() + turns.size()})) << seed;
        for (const Turn& turn : turns) {
            tucks += is_straight_drop(turn.board, turn.placement) ? 0 : 1;
            above_top += turn.placement.cells()[0].row < 0 ? 1 : 0;
        }
    }
    EXPECT_GT(tucks, 10);
    EXPECT_GT(above_top, 3);
}

TEST(Follower, CopesWithFewFramesBlendedFramesAndSpecks) {
    const PlayedGame game = played_game(29, 2, 50);
    const FieldReadings clean = readings_of(game);
    Random random(1);
    FieldReadings sparse;
    FieldReadings blended;
    FieldReadings specked = clean;
    for (std::size_t i = 1; i < clean.size(); ++i) {
        if (i % 4 == 0 || i + 1 == clean.size()) sparse.push_back(clean[i]);
        if (i % 2 == 0) blended.emplace_back(clean[i]).lit = either(clean[i].lit, clean[i - 1].lit);
        if (random.chance(0.3)) specked[i].lit.columns[random.below(kColumns)] ^= row_bit(random.below(kRows));
    }
    for (const FieldReadings& damaged : {sparse, blended, specked}) {
        EXPECT_EQ(placements_of(only_game(damaged)), placements_of(game.turns));
    }
}

TEST(Follower, NeverInventsAMoveAcrossLostFrames) {
    const PlayedGame& game = steady_game();
    const FieldReadings clean = readings_of(game);
    const std::vector<std::string> truth = placements_of(game.turns);
    std::int64_t gaps = 0;
    for (int seed = 0; seed < 15; ++seed) {
        Random random(seed);
        FieldReadings cut = clean;
        for (int cuts = 0; cuts < 4; ++cuts) {
            const auto from = cut.begin() + random.below(static_cast<int>(cut.size()) - 200);
            cut.erase(from, from + random.between(10, 170));
        }
        const GameRecord record{.turns = only_game(cut)};
        ASSERT_THAT(placements_of(record.turns), IsSubsetOf(truth)) << seed;
        EXPECT_THAT(counters_of(record.turns), IsSubsetOf(counters_of(game.turns))) << seed;
        EXPECT_GE(record.turns.size(), 42) << seed;
        gaps += summary_of(record).gaps;
    }
    EXPECT_GT(gaps, 15);
}

TEST(Follower, NeverGuessesTheOrderOfPiecesThatLandedInLostFrames) {
    for (int seed = 0; seed < 4; ++seed) {
        const PlayedGame game = played_game(29, seed, 16);
        const FieldReadings clean = readings_of(game);
        for (int from = 60; from < 330; from += 7) {
            FieldReadings cut = clean;
            cut.erase(cut.begin() + from, cut.begin() + from + 66);
            ASSERT_THAT(placements_of(only_game(cut)), IsSubsetOf(placements_of(game.turns))) << seed << ' ' << from;
        }
    }
}

TEST(Follower, KeepsNoFewPlacementsOnAStackThatWasPickedUpMisread) {
    const PlayedGame& game = steady_game();
    const auto lose_two_blocks = [](FieldReading& reading) {
        for (const int column : {3, 4}) reading.lit.columns[column] &= ~row_bit(kRows - 1);
        reading.counters = {};
    };
    Recording recording;
    for (const std::size_t first : {20, 40}) {
        const double from = recording.seconds();
        recording.play(game, game.turns[first].frame + 20, game.turns[first + 3].frame + 30);
        recording.spoil(from, recording.seconds(), lose_two_blocks).menu(1);
    }
    const Followed read = followed(recording.filmed());
    EXPECT_TRUE(read.games.empty());
    EXPECT_FALSE(read.unread.empty());
}

TEST(Follower, RecordsEachPathAndTheTimeOfTheLock) {
    for (const int rate : {60, 30}) {
        const PlayedGame game = styled_game({.rules = {.limits = {.tap_hz = 10}}, .pieces = 40}, 1);
        const GameRecord read = followed(Recording().play(game).filmed(rate)).games.at(0);
        EXPECT_NEAR(*read.frame_seconds, 1.0 / rate, 1e-6);
        for (std::size_t i = 1; i < read.turns.size(); ++i) {
            const Turn& truth = game.turns[i];
            const std::vector<PathPoint>& path = read.turns[i].path;
            EXPECT_NEAR(*read.turns[i].seconds, *truth.seconds, 0.13);
            ASSERT_EQ(path.back().placement, truth.placement);
            EXPECT_NEAR(path.back().seconds, truth.path.back().seconds, 2.1 / rate);
            if (rate < 60) continue;
            ASSERT_EQ(path.size(), truth.path.size()) << i;
            for (std::size_t point = 0; point < path.size(); ++point) {
                EXPECT_EQ(path[point].placement, truth.path[point].placement);
                EXPECT_NEAR(path[point].seconds, truth.path[point].seconds, 0.004);
            }
        }
    }
}

TEST(Follower, APieceThatWasPausedHasNoPath) {
    const PlayedGame& game = steady_game();
    const std::size_t at = game.turns[20].frame - 20;
    const std::vector<Turn> turns = only_game(Recording().play(game, 0, at).pause(2).play(game, at).filmed());
    EXPECT_EQ(std::ranges::count_if(turns, [](const Turn& turn) { return turn.path.empty(); }), 1);
    EXPECT_TRUE(turns.at(20).path.empty());
}

TEST(Follower, TheLastNextPieceIsNeitherTheOneAfterTheTopOutNorTheWallpaper) {
    for (int seed = 0; seed < 12; ++seed) {
        const PlayedGame game = styled_game({.pieces = 0, .tops_out = true}, seed);
        const std::vector<Turn> turns = only_game(readings_of(game));
        EXPECT_EQ(turns.back().next, game.turns.at(turns.size() - 1).next) << seed;
    }
    FieldReadings readings = readings_of(steady_game());
    for (FieldReading& reading : readings) reading.next = Piece::T;
    EXPECT_EQ(only_game(readings).back().next, std::nullopt);
}

TEST(Follower, APieceThatHasOnlyJustLandedIsNotCounted) {
    const PlayedGame& game = steady_game();
    FieldReadings readings = readings_of(game);
    readings.resize(game.turns[5].frame - 1);
    EXPECT_EQ(only_game(readings).size(), 5);
}

TEST(Follower, NoiseHoldsNoGame) {
    Random random(1);
    FieldReadings noise;
    for (int frame = 0; frame < 1000; ++frame)
        noise.push_back({{frame, frame / 60.0}, random_board(random, 1 + frame % 7)});
    EXPECT_TRUE(followed(noise).games.empty());
    EXPECT_TRUE(followed(noise).unread.empty());
}

TEST(CellSets, AgreeWithPlainLoops) {
    Random random(1);
    for (int trial = 0; trial < 200; ++trial) {
        Board cells;
        for (int i = 0; i < 45; ++i) cells.fill(random.below(kRows), random.below(kColumns));
        Board grown;
        int x = 0;
        while (cells.columns[x] == 0) ++x;
        grown.fill(kRows - 1 - std::countr_zero(cells.columns[x]), x);
        for (std::vector<Cell> open{{kRows - 1 - std::countr_zero(cells.columns[x]), x}}; !open.empty();) {
            const Cell at = open.back();
            open.pop_back();
            for (int row = std::max(at.row - 1, 0); row <= std::min(at.row + 1, kRows - 1); ++row) {
                for (int column = std::max(at.column - 1, 0); column <= std::min(at.column + 1, kColumns - 1);
                     ++column) {
                    if (cells.filled(row, column) && !grown.filled(row, column)) open.push_back({row, column});
                    if (cells.filled(row, column)) grown.fill(row, column);
                }
            }
        }
        EXPECT_EQ(clusters_of(cells).at(0), grown);
        Board stack;
        for (int row = kRows - 1, before = -1; row >= 0 && stack.cell_count() > before; --row) {
            before = stack.cell_count();
            for (int column = 0; column < kColumns; ++column) {
                if (cells.filled(row, column)) stack.fill(row, column);
            }
        }
        EXPECT_EQ(below_first_empty_row(cells), stack);
    }
}

std::string ngf_of(const std::vector<Scene>& scenes, int version, std::int64_t score_offset = 0, int type = 1) {
    std::vector<bool> bits;
    const auto put = [&](std::int64_t value, int width) {
        while (width-- > 0) bits.push_back((value >> width & 1) != 0);
    };
    for (std::size_t frame = 0; frame < scenes.size(); frame += 2) {
        const Scene& scene = scenes[frame];
        const std::int64_t score = (scene.score + score_offset) % (version < 4 ? 1'600'000 : 1 << 26);
        if (version < 4) put(version << 5 | type << 3, 8);
        if (version == 4) put((0x80 | version << 2 | type) << 8 | 17 << 3 | score >> 24, 16);
        put(7, 16);
        put(90'000 + static_cast<std::int64_t>(frame) * 1000 / 60, 28);
        if (version == 1) put(score << 15 | scene.lines << 6 | scene.level, 36);
        if (version > 1) put((scene.lines << 8 | scene.level) << 24 | (score & 0xFFFFFF), 44);
        put(0xF8 | index_of(*scene.next), 8);
        if (version < 4 || type > 0) put(0xFF, 8);
        for (int counts = version < 4 || type == 1 ? std::min(version, 3) + 6 : 0; counts > 0; --counts) put(0, 8);
        for (const std::uint8_t block : scene.blocks) put(block, 2);
        if (version == 1) put(0, 8);
    }
    std::string bytes(bits.size() / 8, '\0');
    for (std::size_t i = 0; i < bits.size(); ++i) bytes[i / 8] |= static_cast<char>(int{bits[i]} << (7 - i % 8));
    return bytes;
}

TEST(Ngf, EveryVersionGivesTheGame) {
    const PlayedGame& game = steady_game();
    for (const auto& [version, type, size] :
         {std::tuple(1, 1, 71), {2, 1, 72}, {3, 1, 73}, {4, 1, 74}, {4, 2, 65}, {4, 0, 64}}) {
        const std::string bytes = ngf_of(game.scenes, version, 0, type);
        ASSERT_EQ(bytes.size(), (game.scenes.size() + 1) / 2 * size);
        EXPECT_TRUE(looks_like_ngf(bytes));
        const auto read = parse_ngf(bytes, "a.ngf");
        ASSERT_TRUE(read) << read.error().message;
        EXPECT_EQ(placements_of(read->records.at(0).turns), placements_of(game.turns));
        EXPECT_EQ(counters_of(read->records.at(0).turns), counters_of(game.turns));
        EXPECT_THAT(read->warnings, testing::IsEmpty());
    }
}

TEST(Ngf, TheScoreIsCountedOnPastItsWrap) {
    const PlayedGame& game = steady_game();
    const auto read = parse_ngf(ngf_of(game.scenes, 3, 1'595'000), "a.ngf");
    EXPECT_EQ(read.value().records.at(0).turns.back().score, 1'595'000 + *game.turns.back().score);
    const auto wide = parse_ngf(ngf_of(game.scenes, 4, 33'550'000), "a.ngf");
    EXPECT_EQ(wide.value().records.at(0).turns.back().score, 33'550'000 + *game.turns.back().score);
}

TEST(Ngf, ACutFileGivesItsPartAndOtherBytesAreRefused) {
    const auto cut = parse_ngf(ngf_of(steady_game().scenes, 2).substr(0, 72 * 500 + 9), "a.ngf");
    EXPECT_GT(cut.value().records.at(0).turns.size(), 10);
    EXPECT_THAT(cut->warnings, testing::ElementsAre("it is cut off at frame 501"));
    EXPECT_THAT(parse_ngf("", "").error().message, HasSubstr("empty"));
    EXPECT_THAT(parse_ngf(std::string(500, '\x95'), "").error().message, HasSubstr("version 5"));
    EXPECT_THAT(parse_ngf(std::string(730, 'a'), "").error().message, HasSubstr("no placement"));
    EXPECT_FALSE(looks_like_ngf(std::string(730, 'a')));
}

TEST(Ngf, RealGamesGiveTheirKnownPlacementsAndScores) {
    const auto table = reference_path("human/placements.csv");
    if (!table) GTEST_SKIP() << "the reference games are not here";
    const std::vector<GameRecord> known = read_records(*table).value();
    for (const auto& [name, score] :
         {std::pair("ericicx_3M", 3'772'380), {"jounce_1.6M", 1'627'720}, {"yobi_777k", 777'520}}) {
        const auto games = read_records(*reference_path(fmt::format("human/ngf/{}.ngf", name))).value();
        ASSERT_EQ(games.size(), 1);
        EXPECT_EQ(games[0].final_score, score);
        const auto expected = std::ranges::find(known, std::string("nestrischamps/") + name, &GameRecord::origin);
        ASSERT_NE(expected, known.end());
        std::vector<Turn> turns = games[0].turns;
        turns.resize(expected->turns.size(), Turn{.placement = spawn_placement(Piece::T)});
        EXPECT_EQ(placements_of(turns), placements_of(expected->turns));
    }
}

}  // namespace
}  // namespace longbar
