#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <numeric>

#include "arena/arena.hpp"
#include "arena/signature.hpp"
#include "arena/statistics.hpp"
#include "core/drops.hpp"
#include "core/notation.hpp"
#include "host/shipped_players.hpp"
#include "nes/reach.hpp"
#include "players/linear/explain.hpp"
#include "players/linear/linear_player.hpp"
#include "players/linear/plain_features.hpp"
#include "records/csv.hpp"
#include "support/boards.hpp"
#include "support/files.hpp"
#include "support/known_signature.hpp"

namespace longbar {
namespace {

using testing::HasSubstr;

LinearWeights shipped_weights(const std::string& name) { return parse_weights(read_player_file(name).value()).value(); }

Rules research(int height) {
    Rules rules = default_rules(RuleSet::Research);
    rules.height = height;
    return rules;
}

// Ragged, or with rows that are nearly full so that moves clear lines.
Board some_board(Random& random, int height) {
    Board board = random_board(random, random.between(0, height));
    if (random.chance(0.5)) return board;
    const int gap = random.below(kColumns);
    const Column rows = random.next() & ((Column{1} << board.max_height()) - 1);
    for (Column& column : board.columns) column |= rows;
    board.columns[gap] = 0;
    return board;
}

WholeWeights random_weights(Random& random) {
    WholeWeights weights;
    const int used = random.chance(0.5) ? static_cast<int>(all_features().size()) : random.between(1, 12);
    for (int feature = 0; feature < used; ++feature)
        weights.of[feature] = random.between(-kMaxWholeWeight, kMaxWholeWeight);
    return weights;
}

Rating plain_sum(const WholeWeights& weights, const Board& board, Move move, int height) {
    const PerFeature<int> counts = count_features(board, move.placement, height);
    return std::inner_product(counts.begin(), counts.end(), weights.of.begin(), Rating{0});
}

TEST(Features, MatchEveryValueOfThePublishedPositions) {
    const std::string text = contents_of(source_path("tests/data/features.csv"));
    CsvReader reader(text, ',');
    const CsvRow names = reader.take_row().value();
    const LinearPlayer player(shipped_weights("dellacherie"));
    int values = 0;
    while (!reader.finished()) {
        const CsvRow row = reader.take_row().value();
        const Situation situation{.board = parse_board(row[0]).value(), .rules = research(kRows)};
        const Move move{parse_cells(row[2] + " " + row[3] + " " + row[4] + " " + row[5]).value()};
        const auto listed = explain(player, situation, move, 0).features;
        const std::map<std::string_view, double> features(listed.begin(), listed.end());
        for (std::size_t column = 6; column < names.size(); ++column, ++values) {
            ASSERT_EQ(features.at(names[column]), std::stod(row[column]))
                << names[column] << ", line " << reader.line();
        }
    }
    EXPECT_EQ(values, 300 * 12);
}

TEST(Features, EqualTheirPlainTwins) {
    Random random(1);
    for (int round = 0; round < 600; ++round) {
        const int height = random.between(kMinHeight, kRows);
        const Board board = some_board(random, height);
        const MoveList moves = straight_drops(board, draw_uniformly(random), height);
        if (moves.empty()) continue;
        const Placement placement = moves[random.below(static_cast<int>(moves.size()))].placement;
        const PerFeature<int> counts = count_features(board, placement, height);
        const auto plain = plain_features(board, placement, height);
        ASSERT_EQ(plain.size(), all_features().size()) << "every feature needs a twin in plain_features.cpp";
        int total = 0;
        for (std::size_t index = 0; index < all_features().size(); ++index) {
            const Feature& feature = all_features()[index];
            ASSERT_NEAR(counts[index], plain.at(std::string(feature.name)) * feature.parts, 1e-6)
                << feature.name << " of " << placement << " on " << height << " rows:" << board;
            total += std::abs(counts[index]);
        }
        ASSERT_LE(total, kMaxFeatureTotal);
    }
}

// Runs a test once with each instruction set that the build and this CPU have.
class Kernels : public testing::TestWithParam<std::int64_t> {
protected:
    void SetUp() override {
        if ((hwy::SupportedTargets() & GetParam()) == 0) GTEST_SKIP() << "this CPU lacks the instruction set";
        hwy::SetSupportedTargetsForTest(GetParam());
        ASSERT_EQ(instruction_set(), hwy::TargetName(GetParam()));
    }
    void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

TEST_P(Kernels, RateDropsAsThePlainTwinDoes) {
    Random random(2);
    for (int round = 0; round < 1500; ++round) {
        const int height = random.chance(0.5) ? kRows : random.between(kMinHeight, kRows);
        const Board board = some_board(random, height);
        const Piece piece = draw_uniformly(random);
        const WholeWeights weights = round % 50 == 0 ? WholeWeights() : random_weights(random);
        DropSums sums;
        const int best = rate_drops(LaneWeights(weights), Stack(board), height, piece, sums);
        std::vector<Rating> expected;
        for (const Drop& drop : drops_of(piece)) {
            const Placement landed = dropped(board, drop.placement.orientation, drop.placement.x);
            const bool fits = landed.cells().front().row >= kRows - height;
            expected.push_back(fits ? plain_sum(weights, board, {landed}, height) : kLosingDrop);
            ASSERT_EQ(sums[expected.size() - 1], expected.back()) << landed << " on " << height << " rows:" << board;
            if (!fits) continue;
            Stack stack(board);
            Board after = board;
            ASSERT_EQ(stack.play(drop), after.lock(landed));
            ASSERT_EQ(stack.board(), after);
        }
        ASSERT_EQ(best, std::ranges::max_element(expected) - expected.begin());
    }
}

TEST_P(Kernels, PlayManyGamesAtOnceAsTheyPlayEachAlone) {
    // This one piles up its pieces, so its stacks outgrow the narrow lanes.
    LinearWeights careless = shipped_weights("dt20");
    careless.terms.resize(2);
    for (const auto& [weights, height] :
         {std::pair(shipped_weights("survivor"), 6), {shipped_weights("dt20"), 20}, {careless, 17}, {careless, 20}}) {
        const LinearPlayer player(weights);
        Series series{.rules = research(height), .games = 150};
        series.rules.max_lines = 40;
        Executor executor;
        const std::vector<GameResult> together = play_series(player, series, executor).games;
        for (std::size_t game = 0; game < series.games; ++game) {
            ASSERT_EQ(together[game], play_game(player, series, game, nullptr, executor)) << height;
        }
    }
}

TEST_P(Kernels, RateTucksAndMovesAboveTheTop) {
    Random random(3);
    for (int round = 0; round < 800; ++round) {
        const Situation situation{.board = some_board(random, kRows), .piece = draw_uniformly(random)};
        const MoveList moves = legal_moves(situation);
        const WholeWeights weights = random_weights(random);
        std::array<std::int32_t, kMaxMoves> sums;
        rate_moves(LaneWeights(weights), situation.board, kRows, moves, sums);
        for (std::size_t move = 0; move < moves.size(); ++move) {
            ASSERT_EQ(sums[move], plain_sum(weights, situation.board, moves[move], kRows))
                << moves[move].placement << situation.board;
        }
    }
}

TEST_P(Kernels, ATeamPlaysAsItsMembersDoAlone) {
    Random random(4);
    for (const auto& [height, members, count] : {std::array{4, 32, 200}, {10, 3, 4500}, {kMaxTeamHeight, 19, 200}}) {
        std::vector<Piece> pieces(count);
        for (Piece& piece : pieces) piece = draw_uniformly(random);
        std::vector<LinearWeights> players(members, shipped_weights(height == 10 ? "dellacherie" : "survivor"));
        std::vector<WholeWeights> team;
        for (LinearWeights& player : players) {
            for (Term& term : player.terms) term.weight *= 1 + random.normal();
            team.emplace_back(player.terms);
        }
        std::vector<Tallies> tallies(members);
        play_team(team, height, pieces, tallies);
        for (int member = 0; member < members; ++member) {
            const LinearPlayer player(players[member]);
            Tallies alone;
            Stack stack;
            for (const Piece piece : pieces) {
                const std::optional<int> lines = player.play_drop(stack, height, piece);
                alone.lines += lines.value_or(0);
                alone.deaths += lines ? 0 : 1;
                if (!lines) stack = {};
            }
            ASSERT_EQ(tallies[member], alone) << "member " << member << " on " << height << " rows";
        }
    }
}

TEST_P(Kernels, GiveTheKnownSignature) {
    const auto file_of = [](std::string_view name) { return read_player_file(std::string(name)); };
    EXPECT_EQ(bench_signature(file_of).value(), kKnownSignature);
}

#if HWY_ARCH_X86
const auto kTargets = testing::Values(HWY_AVX3_DL, HWY_AVX3, HWY_AVX2, HWY_SSE4, HWY_STATIC_TARGET);
#else
const auto kTargets = testing::Values(HWY_STATIC_TARGET);
#endif
INSTANTIATE_TEST_SUITE_P(Each, Kernels, kTargets, [](const auto& each) { return hwy::TargetName(each.param); });

TEST(LinearPlayer, TheFastPathPlaysTheSameGames) {
    Executor executor;
    for (const auto& [name, height, search] :
         {std::tuple("dellacherie", 8, 0), {"survivor", 20, 0}, {"dt20", 5, 700}}) {
        const LinearPlayer player(shipped_weights(name), search);
        Series series{.rules = research(height), .games = 6};
        series.rules.max_lines = 400;
        const SeriesResult fast = play_series(player, series, executor);
        series.record = true;
        EXPECT_EQ(fast.games, play_series(player, series, executor).games) << name;
    }
}

TEST(LinearPlayer, AddsTheBestReplyOfTheNextPiece) {
    Random random(5);
    const LinearPlayer player(shipped_weights("bcts"));
    const WholeWeights& weights = player.whole_weights();
    int doomed = 0;
    for (int round = 0; round < 60; ++round) {
        Situation situation{random_board(random, kRows), draw_uniformly(random), draw_uniformly(random), 19};
        if (round % 3 == 0) situation.board = some_board(random, kRows);
        if (round % 4 == 0)
            situation.board.columns = {0, 0x3FFFF, 0x3FFFF, 0x3FFFF, 0x3FFFF, 0x3FFFF, 0x3FFFF, 0x3FFFF};
        situation.rules.set = round % 5 == 0 ? RuleSet::Free : RuleSet::Nes;
        const MoveList moves = legal_moves(situation);
        std::vector<Rating> ratings(moves.size());
        player.rate(situation, moves, ratings);
        for (std::size_t move = 0; move < moves.size(); ++move) {
            Situation after = situation;
            play_move(after, moves[move]);
            after.piece = *situation.next;
            Rating expected = plain_sum(weights, situation.board, moves[move], kRows) - kDoomPenalty;
            const Rating own = plain_sum(weights.of_move(), situation.board, moves[move], kRows);
            for (const Move reply : legal_moves(after)) {
                expected = std::max(expected, own + plain_sum(weights, after.board, reply, kRows));
            }
            ASSERT_EQ(ratings[move], expected) << moves[move].placement << situation.board;
            doomed += legal_moves(after).empty() ? 1 : 0;
        }
    }
    EXPECT_GT(doomed, 0);
}

TEST(LinearPlayer, SearchRatesAMoveByTheMeanOfWhatEachNextPieceWouldGiveIt) {
    Random random(6);
    const LinearPlayer player(shipped_weights("survivor"), 100'000);
    for (int round = 0; round < 10; ++round) {
        Situation situation{.board = random_board(random, 10), .piece = draw_uniformly(random), .rules = research(20)};
        const MoveList moves = legal_moves(situation);
        std::vector<Rating> searched(moves.size());
        player.rate(situation, moves, searched);
        std::vector<Rating> totals(moves.size());
        for (const Piece next : kPieces) {
            situation.next = next;
            std::vector<Rating> seen(moves.size());
            player.rate(situation, moves, seen);
            std::ranges::transform(totals, seen, totals.begin(), std::plus());
        }
        for (std::size_t move = 0; move < moves.size(); ++move) {
            ASSERT_NEAR(searched[move], totals[move] / 7.0, 1) << moves[move].placement << situation.board;
        }
    }
}

TEST(LinearPlayer, SearchLivesLonger) {
    Executor executor;
    const auto mean_lines = [&](int search) {
        const Series series{.rules = research(6), .games = 60};
        return summarize(play_series(LinearPlayer(shipped_weights("dt10"), search), series, executor).games,
                         RuleSet::Research)
            .lines;
    };
    const Estimate plain = mean_lines(0);
    EXPECT_GT(mean_lines(700).mean, plain.mean + plain.ci95);
}

TEST(Weights, ShippedFilesReadBackAsTheyAreWritten) {
    for (const char* name : {"dellacherie", "el-tetris", "bcts", "dt10", "dt20", "genetic", "survivor"}) {
        EXPECT_EQ(parse_weights(format_weights(shipped_weights(name))).value(), shipped_weights(name)) << name;
        EXPECT_EQ(parse_weights("// mine\r\n" + format_weights(shipped_weights(name))).value(), shipped_weights(name))
            << name;
    }
}

TEST(Weights, MistakesAreNamed) {
    const auto error = [](const std::string& weights, int version = 1) {
        const auto parsed = parse_weights(
            fmt::format("{{\"kind\": \"linear\", \"version\": {}, \"features\": \"holes,lines\",\n\"weights\": {{{}",
                        version, weights));
        return parsed ? "none" : parsed.error().message;
    };
    EXPECT_EQ(error(R"("holes": -1, "lines": 2e0}})"), "none");
    EXPECT_EQ(error(R"("holes": -1}})"), "missing weight: lines");
    EXPECT_EQ(error(R"("holes": -1, "lnes": 2}})"), "unknown weight 'lnes'; expected lines");
    EXPECT_THAT(error(R"("holes": -1, "holes": 2}})"), HasSubstr("'holes' is given twice"));
    EXPECT_THAT(error(R"("holes": -1, "lin)"), HasSubstr("line 2: the file is cut off"));
    EXPECT_THAT(error(R"("holes": -1, "lines": 2}})", 2), HasSubstr("version 2 is newer"));
    for (const std::string number : {"NaN", "Infinity", "1e999", "null", "\"1\""}) {
        EXPECT_THAT(error(R"("holes": -1, "lines": )" + number + "}}"), HasSubstr("'lines' is not a finite number"));
    }
}

TEST(Weights, AreScaledByAPowerOfTen) {
    const int holes = parse_features("holes").value().front();
    for (const double weight : {-4e-9, -4.0, -4e9})
        EXPECT_EQ(WholeWeights(std::array{Term{holes, weight}}).of[holes], -4000);
}

}  // namespace
}  // namespace longbar
