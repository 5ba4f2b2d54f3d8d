#include "dataset/dataset.hpp"

#include <gmock/gmock.h>

#include <set>

#include "arena/arena.hpp"
#include "core/drops.hpp"
#include "core/notation.hpp"
#include "host/shipped_players.hpp"
#include "net/tensor_file.hpp"
#include "support/boards.hpp"
#include "support/files.hpp"

namespace longbar {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Turn turn_at(std::string_view rows, std::string_view cells, std::optional<int> level = 18) {
    return {.board = drawn_board(rows), .placement = parse_cells(cells).value(), .level = level};
}

std::vector<GameRecord> self_play(std::size_t games) {
    Rules rules = default_rules(RuleSet::Free);
    rules.max_lines = 20;
    Executor executor;
    return play_series(*load_player("dt10").value(), {.rules = rules, .games = games, .record = true}, executor)
        .records;
}

std::set<int> numbers_of(const std::vector<GameRecord>& games) {
    std::set<int> numbers;
    for (const GameRecord& game : games) numbers.insert(game.game);
    return numbers;
}

TEST(Dataset, RowsGoOutUntilThePieceIsOnTheFloorAndInUntilTheSpawn) {
    const Turn turn = turn_at(
        "##........"
        "#########."
        "#.#######.",
        "16:2 16:3 17:2 17:3");
    const Dataset dataset = make_dataset({{.turns = {turn}}}, {.held_out_share = 0}).value();
    const std::vector<Sample> samples = training_samples(dataset).all;
    ASSERT_EQ(samples.size(), 2 + 1 + 15);
    EXPECT_EQ(samples[0].situation().board, drawn_board("##........"));
    EXPECT_EQ(samples[2].situation().board, turn.board);
    EXPECT_EQ(without_gaps(samples[4].situation().board), drawn_board("##........"
                                                                      "#########."
                                                                      "#########."
                                                                      "#########."
                                                                      "#########."));
    EXPECT_EQ(samples.back().situation().board.max_height(), 18);
}

TEST(Dataset, EveryAugmentedLabelStillFitsItsBoard) {
    Random random(1);
    GameRecord game;
    for (int round = 0; round < 200; ++round) {
        const Board board = random_board(random, kRows);
        const MoveList drops = straight_drops(board, kPieces[round % kPieceCount]);
        if (!drops.empty()) game.turns.push_back({board, drops[random.below(drops.size())].placement});
    }
    const Dataset dataset = make_dataset({game}, {.held_out_share = 0}).value();
    const Samples samples = training_samples(dataset);
    EXPECT_GT(samples.all.size(), 10 * game.turns.size());
    for (const Sample& sample : samples.all) {
        const Situation situation = sample.situation();
        ASSERT_EQ(std::ranges::count(straight_drops(situation.board, situation.piece), Move{sample.placement()}), 1);
        ASSERT_EQ(sample.action(), action_of(sample.placement()));
        // A piece in an open well falls through the inserted rows; any other keeps its place on the stack.
        const auto in_a_well = [&](Cell cell) { return sample.turn->board.height(cell.column) == 0; };
        if (sample.rows > 0 && std::ranges::any_of(sample.placement().cells(), in_a_well)) continue;
        ASSERT_EQ(sample.placement(), sample.turn->placement.moved(0, -sample.rows));
    }
}

TEST(Dataset, IsSplitByGameAndOnlyTrainingIsAugmented) {
    std::vector<GameRecord> games = self_play(10);
    games.push_back(games[3]);
    games.back().origin = "a copy";
    const Dataset dataset = make_dataset(games, {.held_out_share = 0.3}).value();
    EXPECT_EQ(dataset.held_out.size(), 3);
    EXPECT_EQ(dataset.training.size(), 7);
    EXPECT_EQ(dataset.repeated, games[3].turns.size());
    for (const int game : numbers_of(dataset.held_out)) EXPECT_FALSE(numbers_of(dataset.training).contains(game));
    EXPECT_EQ(held_out_samples(dataset).all.size(), turn_count(dataset.held_out));
    EXPECT_GT(training_samples(dataset).all.size(), 15 * turn_count(dataset.training));
    EXPECT_NE(numbers_of(make_dataset(games, {.held_out_share = 0.3, .seed = 2})->held_out),
              numbers_of(dataset.held_out));

    games[5].origin = "Final.mp4";
    EXPECT_THAT(numbers_of(make_dataset(games, {.hold_out = {"final"}})->held_out), ElementsAre(6));
}

TEST(Dataset, CountsWhatItDrops) {
    Turn too_high{.placement = parse_cells("-1:0 0:0 1:0 2:0").value(), .level = 18};
    too_high.board.fill(3, 0);
    const GameRecord game{.turns = {
                              turn_at("", "19:0 19:1 19:2 19:3"),
                              turn_at("", "19:0 19:1 19:2 19:3", 29),
                              turn_at("", "19:0 19:1 19:2 19:3", std::nullopt),
                              turn_at("#...................", "19:0 19:1 19:2 19:3"),
                              too_high,
                          }};
    const Dataset dataset =
        make_dataset({game}, {.held_out_share = 0, .levels = {0, 28}, .augment = kNoAugment}).value();
    EXPECT_EQ(training_samples(dataset).all.size(), 1);
    EXPECT_THAT(training_samples(dataset).dropped, ElementsAre(2, 1, 1));
}

TEST(Augment, AMirroredSampleIsTheSameMoveSeenFromBehind) {
    Random random(2);
    for (int round = 0; round < 70; ++round) {
        const Board board = random_board(random, 14);
        for (const Move move : straight_drops(board, kPieces[round % kPieceCount])) {
            const Turn turn{.board = board, .placement = move.placement, .next = Piece::J};
            const Sample mirrored{.turn = &turn, .mirrored = true};
            Board expected = board;
            expected.add(move.placement);
            std::ranges::reverse(expected.columns);
            Board found = mirrored.situation().board;
            found.add(mirrored.placement());
            ASSERT_EQ(found, expected);
            ASSERT_EQ(mirrored.situation().piece, mirrored.placement().piece());
            ASSERT_EQ(mirrored.situation().next, Piece::L);
            ASSERT_EQ(mirrored.action(), action_of(mirrored.placement()));
        }
    }
}

TEST(Augment, ABoardIsLoweredByThreeRowsAtMost) {
    std::string rows;
    for (int row = 0; row < 5; ++row) rows += "#########.";
    const auto heights = [&](std::string_view cells) {
        const Turn turn = turn_at(rows, cells);
        std::vector<Sample> samples;
        add_samples(samples, turn, 0, parse_augment("lower").value());
        std::vector<int> found(samples.size());
        std::ranges::transform(samples, found.begin(), [](Sample each) { return each.situation().board.max_height(); });
        return found;
    };
    EXPECT_THAT(heights("14:0 14:1 14:2 14:3"), ElementsAre(2, 3, 4, 5));
    EXPECT_THAT(heights("16:9 17:9 18:9 19:9"), ElementsAre(5));
}

TEST(Augment, ListsAreReadAndStored) {
    EXPECT_EQ(parse_augment("article").value(), Augment{});
    EXPECT_EQ(parse_augment("none").value(), kNoAugment);
    for (const char* bad : {"", ",", "none,mirror", "flip"}) EXPECT_FALSE(parse_augment(bad)) << bad;
    const Dataset dataset = make_dataset(self_play(2), {.augment = parse_augment("Article, mirror").value()}).value();
    const Dataset unmirrored = make_dataset(self_play(2), {}).value();
    EXPECT_EQ(training_samples(dataset).all.size(), 2 * training_samples(unmirrored).all.size());
    EXPECT_EQ(name_of(parse_dataset(format_dataset(dataset))->augment), "remove,insert,mirror");
    EXPECT_EQ(std::ssize(held_out_samples(dataset).all), held_out_samples(dataset).placements);
}

TEST(Dataset, MovesAreHeldOutOfOneGameAndWholeGamesOfMany) {
    for (const std::size_t count : {1, 24}) {
        std::vector<GameRecord> games = self_play(count);
        const auto moves = static_cast<double>(turn_count(games));
        games.push_back(games.front());
        Dataset dataset = make_personal_dataset(games, {}).value();
        hold_out_moves(dataset, 0.25, 1);
        EXPECT_EQ(turn_count(dataset.training) + turn_count(dataset.held_out), moves);
        EXPECT_NEAR(turn_count(dataset.held_out) / moves, 0.25, 0.05);
        EXPECT_EQ(dataset.training.size() + dataset.held_out.size() == count, count > 1);
        for (const GameRecord& held : dataset.held_out) {
            const Turn& last = held.turns.back();
            for (const GameRecord& learnt : dataset.training) EXPECT_EQ(std::ranges::count(learnt.turns, last), 0);
        }
    }
}

TEST(Dataset, BadOnesAreRefused) {
    const auto error_of = [](std::vector<GameRecord> games, const DatasetOptions& options = {}) {
        return make_dataset(std::move(games), options).error().message;
    };
    EXPECT_THAT(error_of({}), HasSubstr("is empty"));
    EXPECT_THAT(error_of(self_play(2), {.levels = {10, 20}}), HasSubstr("is empty"));
    EXPECT_THAT(error_of(self_play(1)), HasSubstr("too few games"));
    EXPECT_THAT(error_of(self_play(2), {.hold_out = {"nobody"}}), HasSubstr("no usable game has 'nobody'"));
    EXPECT_THAT(error_of({{.origin = "a", .turns = {turn_at("", "10:0 10:1 10:2 10:3")}}}),
                HasSubstr("'a', player 1, game 1, placement 1: the cells 10:0 10:1 10:2 10:3 do not fit"));
}

TEST(DatasetFile, KeepsEverythingAndNoticesDamage) {
    const Dataset dataset = make_dataset(self_play(3), {.levels = {0, 1}, .augment = kNoAugment}).value();
    std::string bytes = format_dataset(dataset);
    EXPECT_TRUE(parse_dataset(bytes).value() == dataset);

    TensorFile newer = parse_tensor_file(bytes).value();
    newer.metadata["version"] = "3";
    EXPECT_THAT(parse_dataset(format_tensor_file(newer)).error().message, HasSubstr("version is '3'"));
    EXPECT_THAT(parse_dataset(bytes.substr(0, bytes.size() - 1)).error().message, HasSubstr("cut off"));
    bytes[bytes.size() - 20] ^= 1;
    EXPECT_THAT(parse_dataset(bytes).error().message, HasSubstr("damaged"));
}

TEST(DatasetFile, VersionTwoGivesTheSamplesThatItGave) {
    const Dataset dataset = parse_dataset(contents_of(source_path("tests/data/cnn/version2.dataset"))).value();
    EXPECT_EQ(training_samples(dataset).all.size(), 76);
    EXPECT_EQ(held_out_samples(dataset).all.size(), 9);
}

TEST(DatasetFile, VersionOneStillReads) {
    const Dataset dataset = parse_dataset(contents_of(source_path("tests/data/cnn/version1.dataset"))).value();
    EXPECT_EQ(dataset.training.size(), 2);
    EXPECT_EQ(dataset.held_out.size(), 1);
}

}  // namespace
}  // namespace longbar
