#include "tracking/follower.hpp"

#include <gmock/gmock.h>

#include "core/drops.hpp"
#include "host/record_files.hpp"
#include "support/boards.hpp"
#include "support/files.hpp"
#include "support/played_game.hpp"
#include "tracking/cell_sets.hpp"
#include "tracking/counters.hpp"
#include "tracking/ngf.hpp"

namespace longbar {
namespace {

using testing::HasSubstr;
using testing::IsSubsetOf;
using FieldReadings = std::vector<FieldReading>;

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

FieldReadings readings_of(const std::vector<Scene>& scenes) {
    FieldReadings readings;
    for (const Scene& scene : scenes) {
        const auto frame = std::ssize(readings);
        FieldReading reading{.moment = {frame, static_cast<double>(frame) / 60}, .next = scene.next};
        for (int cell = 0; cell < kCells; ++cell) {
            if (scene.blocks[cell] != 0) reading.lit.fill(cell / kColumns, cell % kColumns);
        }
        reading.counters = {
            {level_digits(scene.level)}, {static_cast<int>(scene.lines)}, {static_cast<int>(scene.score)}};
        readings.push_back(reading);
    }
    return readings;
}

std::vector<GameRecord> followed(const FieldReadings& readings) {
    Follower follower;
    for (const FieldReading& reading : readings) follower.see(reading);
    return follower.games();
}

std::vector<Turn> only_game(const FieldReadings& readings) {
    const std::vector<GameRecord> games = followed(readings);
    EXPECT_EQ(games.size(), 1);
    return games.empty() ? std::vector<Turn>{} : games[0].turns;
}

const PlayedGame& steady_game() {
    static const PlayedGame kGame = played_game(18, 1, 60);
    return kGame;
}

TEST(Follower, FindsEveryPlacementAndCounterAndTheFrameOfTheLock) {
    const PlayedGame& game = steady_game();
    const std::vector<Turn> turns = only_game(readings_of(game.scenes));
    ASSERT_EQ(placements_of(turns), placements_of(game.turns));
    EXPECT_EQ(counters_of(turns), counters_of(game.turns));
    for (std::size_t i = 0; i < turns.size(); ++i) EXPECT_NEAR(turns[i].frame, game.turns[i].frame, 4);
}

TEST(Follower, FollowsTucksAndLocksAboveTheTopToTheTopOut) {
    int tucks = 0;
    int above_top = 0;
    for (int seed = 0; seed < 40; ++seed) {
        const PlayedGame game = played_game(Bungler(), seed % 2 == 0 ? 15 : 29, seed, 200);
        std::vector<Turn> turns = only_game(readings_of(game.scenes));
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
    const FieldReadings clean = readings_of(game.scenes);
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
    const FieldReadings clean = readings_of(game.scenes);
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

TEST(Follower, APauseLeavesNoGapAndANewGameIsToldApart) {
    const PlayedGame& first = steady_game();
    const PlayedGame second = played_game(9, 3, 10);
    std::vector<Scene> scenes = first.scenes;
    Scene lettering;
    std::fill_n(lettering.blocks.begin() + 92, 5, 1);
    scenes.insert(scenes.begin() + 1500, 200, lettering);
    scenes.insert(scenes.begin() + 700, 200, Scene{});
    scenes.resize(scenes.size() + 100);
    scenes.insert(scenes.end(), second.scenes.begin(), second.scenes.end());
    const std::vector<GameRecord> games = followed(readings_of(scenes));
    ASSERT_EQ(games.size(), 2);
    EXPECT_EQ(placements_of(games[0].turns), placements_of(first.turns));
    EXPECT_EQ(summary_of(games[0]).gaps, 0);
    EXPECT_EQ(placements_of(games[1].turns), placements_of(second.turns));
}

TEST(Follower, APieceThatHasOnlyJustLandedIsNotCounted) {
    const PlayedGame& game = steady_game();
    FieldReadings readings = readings_of(game.scenes);
    readings.resize(game.turns[5].frame - 1);
    EXPECT_EQ(only_game(readings).size(), 5);
}

TEST(Follower, NoiseHoldsNoGame) {
    Random random(1);
    FieldReadings noise;
    for (int frame = 0; frame < 1000; ++frame)
        noise.push_back({{frame, frame / 60.0}, random_board(random, 1 + frame % 7)});
    EXPECT_TRUE(followed(noise).empty());
}

TEST(Counters, MisreadDigitsAndOtherNumbersOnTheScreenDoNoHarm) {
    const PlayedGame& game = steady_game();
    FieldReadings readings = readings_of(game.scenes);
    for (FieldReading& reading : readings) {
        auto& [level, lines, score] = reading.counters;
        if (*lines[0] % 10 == 6) *lines[0] += 2;
        if (reading.moment.frame < 300) level[0] = 0x13;
        if (reading.moment.frame / 100 % 5 == 2) *score[0] += 80'000;
        score = {10'000, score[0]};  // the top score stands nearer
    }
    const std::vector<Turn> turns = only_game(readings);
    ASSERT_EQ(turns.size(), game.turns.size());
    for (std::size_t i = 0; i < turns.size(); ++i) {
        EXPECT_EQ(turns[i].level, game.turns[i].level);
        EXPECT_EQ(turns[i].lines, game.turns[i].lines);
        EXPECT_NEAR(turns[i].score.value_or(-1), *game.turns[i].score, 40);  // push-down points cannot be deduced
    }
}

TEST(Counters, TheLevelFollowsFromTheScoreWhereItIsNotShown) {
    FieldReadings readings = readings_of(steady_game().scenes);
    for (FieldReading& reading : readings) reading.counters.level = reading.counters.lines = {};
    EXPECT_EQ(counters_of(only_game(readings)), counters_of(steady_game().turns));
}

TEST(Counters, TheGarbledLevelDisplayIsUndone) {
    EXPECT_EQ(level_shown_as(0x29, 235), 29);
    EXPECT_EQ(level_shown_as(0x00, 245), 30);
    EXPECT_EQ(level_shown_as(0x0A, 250), 31);
    EXPECT_EQ(level_shown_as(0x14, 260), 32);
    EXPECT_EQ(level_shown_as(0x14, 140), 14);
    EXPECT_EQ(level_shown_as(0x00, 5), 0);
    EXPECT_EQ(level_shown_as(0x0A, std::nullopt), std::nullopt);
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
        EXPECT_EQ(first_cluster(cells), grown);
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

std::string ngf_of(const std::vector<Scene>& scenes, int version, std::int64_t score_offset = 0) {
    std::vector<bool> bits;
    const auto put = [&](std::int64_t value, int width) {
        while (width-- > 0) bits.push_back((value >> width & 1) != 0);
    };
    for (std::size_t frame = 0; frame < scenes.size(); frame += 2) {
        const Scene& scene = scenes[frame];
        const std::int64_t score = (scene.score + score_offset) % 1'600'000;
        put(version << 5 | 1 << 3, 8);
        put(7, 16);
        put(90'000 + static_cast<std::int64_t>(frame) * 1000 / 60, 28);
        if (version == 1) put(score << 15 | scene.lines << 6 | scene.level, 36);
        if (version > 1) put((scene.lines << 8 | scene.level) << 24 | score, 44);
        put(0xF8FF | index_of(*scene.next) << 8, 16);
        for (int count = 0; count < 7; ++count) put(0, 7 + version);
        put(0, version - 1);
        for (const std::uint8_t block : scene.blocks) put(block, 2);
        if (version == 1) put(0, 8);
    }
    std::string bytes(bits.size() / 8, '\0');
    for (std::size_t i = 0; i < bits.size(); ++i) bytes[i / 8] |= static_cast<char>(int{bits[i]} << (7 - i % 8));
    return bytes;
}

TEST(Ngf, EveryVersionGivesTheGame) {
    const PlayedGame& game = steady_game();
    for (const int version : {1, 2, 3}) {
        const std::string bytes = ngf_of(game.scenes, version);
        EXPECT_TRUE(looks_like_ngf(bytes));
        const auto read = parse_ngf(bytes, "a.ngf");
        ASSERT_TRUE(read) << read.error().message;
        EXPECT_EQ(placements_of(read->records.at(0).turns), placements_of(game.turns));
        EXPECT_EQ(counters_of(read->records.at(0).turns), counters_of(game.turns));
        EXPECT_EQ(read->warning, "");
    }
}

TEST(Ngf, TheScoreIsCountedOnPastItsWrap) {
    const PlayedGame& game = steady_game();
    const auto read = parse_ngf(ngf_of(game.scenes, 3, 1'595'000), "a.ngf");
    EXPECT_EQ(read.value().records.at(0).turns.back().score, 1'595'000 + *game.turns.back().score);
}

TEST(Ngf, ACutFileGivesItsPartAndOtherBytesAreRefused) {
    const auto cut = parse_ngf(ngf_of(steady_game().scenes, 2).substr(0, 72 * 500 + 9), "a.ngf");
    EXPECT_GT(cut.value().records.at(0).turns.size(), 10);
    EXPECT_EQ(cut->warning, "it is cut off at frame 501");
    EXPECT_THAT(parse_ngf("", "").error().message, HasSubstr("empty"));
    EXPECT_THAT(parse_ngf(std::string(500, '\x80'), "").error().message, HasSubstr("version 4"));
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
