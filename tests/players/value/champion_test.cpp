#include "players/value/champion.hpp"

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "arena/arena.hpp"
#include "arena/statistics.hpp"
#include "host/shipped_players.hpp"
#include "host/thread_pool.hpp"
#include "plain_inputs.hpp"
#include "players/opening.hpp"
#include "players/value/horizon.hpp"
#include "players/value/inputs.hpp"
#include "support/boards.hpp"
#include "support/files.hpp"
#include "support/program.hpp"
#include "train/value/trainer.hpp"

namespace longbar {
namespace {

using testing::HasSubstr;

std::string model_bytes() { return read_player_file("champion").value(); }
std::unique_ptr<Player> champion(int nodes) { return std::move(load_player("champion", {nodes}).value()); }

template <int Inputs, int Outputs>
std::array<std::int32_t, Outputs> plain_layer(const ValueNet::Layer<Inputs, Outputs>& layer,
                                              const std::array<std::int32_t, std::size_t{Inputs}>& inputs) {
    std::array<std::int32_t, Outputs> sums = layer.biases;
    for (int output = 0; output < Outputs; ++output) {
        for (int input = 0; input < Inputs; ++input) {
            sums[output] += inputs[input] * layer.weights[layer.place(input, output)];
        }
    }
    return sums;
}

ValueNet::Outputs plain_forward(const ValueNet& net, const ActiveInputs& inputs, int head) {
    std::array<std::int32_t, ValueNet::kWidth> first{};
    for (int unit = 0; unit < ValueNet::kWidth; ++unit) {
        for (const int input : inputs.span()) {
            first[unit] = std::clamp(first[unit] + net.rows[input].weights[unit], -32768, 32767);
        }
        first[unit] = std::max(first[unit], 0);
    }
    auto second = plain_layer(net.heads[head].hidden, first);
    for (std::int32_t& sum : second) sum = std::clamp(sum >> ValueNet::kWeightBits, 0, 32767);
    return plain_layer(net.heads[head].output, second);
}

TEST(ValueNet, EveryInstructionSetMatchesPlainArithmetic) {
    ValueNet net(kValueInputCount, kValueHeadCount);
    ASSERT_TRUE(net.load(parse_tensor_file(model_bytes()).value()));
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        Random random(1);
        for (int count = 0; count < 100; ++count) {
            ActiveInputs inputs;
            add_board_inputs(random_board(random, kRows), inputs);
            const int head = random.below(kValueHeadCount);
            ASSERT_EQ(net.forward(inputs, head), plain_forward(net, inputs, head)) << hwy::TargetName(target);
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(ValueInputs, DescribeADrawnBoard) {
    using namespace value_input;
    ActiveInputs inputs;
    add_board_inputs(drawn_board("#........."
                                 "##..#####."
                                 ".########."
                                 "#########."
                                 "#########."),
                     inputs);
    const std::vector<int> found(inputs.span().begin(), inputs.span().end());
    EXPECT_THAT(found, testing::IsSupersetOf({kHeight[5], kWell[9 * (kMaxReadyRows + 1) + 2], kUnreadyRow[0b0111111110],
                                              kHole[kMaxHoleRun * 4], kRowsWithHoles[1], kTopHoleRow[0b0111111110],
                                              kCoveringRows[2], kDigCells[12]}));
    EXPECT_EQ(found.size(), 24);
}

TEST(ValueInputs, EqualTheirPlainTwinAndStayInRange) {
    Random random(2);
    for (int count = 0; count < 3000; ++count) {
        const Board board = random_board(random, random.between(0, kRows));
        ActiveInputs inputs;
        add_board_inputs(board, inputs);
        ASSERT_EQ(std::vector<int>(inputs.span().begin(), inputs.span().end()), plain_value_inputs(board)) << board;
        ASSERT_LE(inputs.count, 41);
        ASSERT_LT(std::ranges::max(inputs.span()), value_input::kDigCells.end());
    }
}

TEST(Horizon, TheLossInWholeNumbersFollowsItsFormula) {
    constexpr double kOne = 1 << ValueNet::kOutputBits;
    for (const int lines : {0, 150, 215, 229}) {
        Horizon horizon({.level = level_at(18, lines), .lines = lines, .rules = {.max_lines = 230}});
        const Stage& stage = horizon.stage(lines);
        EXPECT_NEAR(stage.stake_log / kOne, std::log2(static_cast<double>(stage.stake) / kTetrisLoss), 0.09);
        for (int hundredths = -1500; hundredths < 1200; hundredths += 7) {
            const double expected = stage.stake / (1 + std::exp2(-hundredths / 100.0));
            const auto output = static_cast<std::int32_t>(stage.stake_log + hundredths * kOne / 100);
            ASSERT_NEAR(stage.loss_of(output), expected, 2 + expected / 5000) << hundredths;
        }
    }
}

TEST(Champion, StacksForTetrisesAndSurvivesLevel29) {
    Executor executor;
    const auto summary_of = [&](const Rules& rules) {
        return summarize(play_series(*champion(300), {.rules = rules, .games = 10}, executor).games, rules.set);
    };
    EXPECT_GT(summary_of({.max_lines = 230}).score.mean, 1'300'000);
    EXPECT_GT(summary_of({.start_level = 29, .max_lines = 100}).lines.mean, 85);
    EXPECT_GT(summary_of({.set = RuleSet::Free, .start_level = 0, .max_lines = 100}).tetris_rate, 0.8);
}

TEST(Champion, RatesInPoints) {
    const Board ready = drawn_board(
        "#########."
        "#########."
        "#########."
        "#########.");
    const Situation last{ready, Piece::I, Piece::O, 28, 229, 0, {.max_lines = 230}};
    const MoveList moves = legal_moves(last);
    std::vector<Rating> ratings(moves.size());
    const auto player = champion(2000);
    player->rate(last, moves, ratings);
    const auto best = std::ranges::max_element(ratings);
    EXPECT_EQ(moves[best - ratings.begin()].placement.x, 9);
    EXPECT_NEAR(player->shown(*best), clear_points(4, 29), 1200);
}

TEST(Champion, IsTheDefaultPlayer) {
    for (const char* rules : {"nes", "free"}) {
        const Outcome outcome =
            run_longbar({"move", "--rules", rules, "--board", std::string(kCells, '0'), "--piece", "T", "--json"});
        EXPECT_EQ(nlohmann::json::parse(outcome.out)["player"], "champion");
    }
}

TEST(Champion, DamagedModelsAreRefusedWithTheCause) {
    const Scratch scratch;
    const auto play = [&](const std::string& bytes) {
        return run_longbar({"play", "--player", scratch.write("model.safetensors", bytes)});
    };
    const std::string whole = model_bytes();
    EXPECT_TRUE(refused(play(whole.substr(0, whole.size() / 2)), "cut off"));
    EXPECT_TRUE(refused(play(whole.substr(0, 100)), "cut off"));
    std::string flipped = whole;
    flipped.back() ^= 1;
    EXPECT_TRUE(refused(play(flipped), "checksum does not match"));
    EXPECT_TRUE(refused(play("\x89PNG"), "not a weights or model file"));
    EXPECT_TRUE(refused(play(format_tensor_file(TensorFile::of_kind("value checkpoint", 1))), "value checkpoint"));
    EXPECT_TRUE(refused(play(format_tensor_file(TensorFile::of_kind("value", 2))), "version is '2'"));
    EXPECT_TRUE(refused(play(format_tensor_file(TensorFile::of_kind("value", 1))), "'input.weight' is missing"));
}

TEST(ValueTrainer, ResumesToTheSameModelOnAnyNumberOfThreads) {
    const ValueTraining training{.budget = {30'000}};
    Executor alone;
    ThreadPool pool(3);
    ValueTrainer unbroken(training);
    for (int round = 0; round < 2; ++round) ASSERT_TRUE(unbroken.run_round(alone));
    const TensorFile checkpoint = parse_tensor_file(format_tensor_file(unbroken.checkpoint())).value();
    ValueTrainer resumed(training);
    ASSERT_TRUE(resumed.resume(checkpoint));
    while (unbroken.fraction_done() < 1) ASSERT_TRUE(unbroken.run_round(alone) && resumed.run_round(pool));
    EXPECT_TRUE(format_tensor_file(unbroken.model()) == format_tensor_file(resumed.model()));

    ValueTrainer other({.seed = 2, .budget = {30'000}});
    EXPECT_THAT(other.resume(checkpoint).error().message, HasSubstr("--seed 1`, and this run is"));
}

TEST(TrainValue, LearnsFromRandomWeights) {
    const Scratch scratch;
    const std::string model = scratch.path("model.safetensors");
    ASSERT_EQ(run_longbar({"train", "value", "--positions", "500000", "--out", model}).status, 0);
    EXPECT_THAT(contents_of(scratch.path("model.curve.csv")), HasSubstr("seconds,positions,error,score\n"));
    const Outcome games = run_longbar({"arena", "--player", model, "--search", "0", "--games", "20", "--json"});
    EXPECT_GT(nlohmann::json::parse(games.out)["players"][0]["mean_lines"], 10);
}

TEST(TrainValue, EndsWithAnErrorAndKeepsItsCheckpointWhenTheLossIsNotFinite) {
    const Scratch scratch;
    const std::string checkpoint = scratch.write("model.st.checkpoint", "the last good one");
    EXPECT_TRUE(refused(
        run_longbar({"train", "value", "--positions", "90000", "--rate", "1e38", "--out", scratch.path("model.st")}),
        "stopped being finite"));
    EXPECT_EQ(contents_of(checkpoint), "the last good one");
}

}  // namespace
}  // namespace longbar
