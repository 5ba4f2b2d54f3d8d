#include "players/value/champion.hpp"

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "arena/arena.hpp"
#include "arena/statistics.hpp"
#include "host/shipped_players.hpp"
#include "nes/console.hpp"
#include "plain_inputs.hpp"
#include "players/make_player.hpp"
#include "players/opening.hpp"
#include "players/value/horizon.hpp"
#include "players/value/inputs.hpp"
#include "support/boards.hpp"
#include "support/files.hpp"

namespace longbar {
namespace {

using testing::HasSubstr;

std::string model_bytes() { return read_player_file("champion").value(); }
ValueModel shipped_model() { return parse_tensor_file(model_bytes()).and_then(load_value_model).value(); }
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
    const ValueNet net = shipped_model().net;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        Random random(1);
        for (int count = 0; count < 100; ++count) {
            ActiveInputs inputs;
            add_board_inputs(random_board(random, kRows), inputs);
            ValueNet::Setting setting{.head = random.below(static_cast<int>(net.heads.size()))};
            ActiveInputs shared;
            ActiveInputs own;
            for (const int input : inputs.span()) (shared.count < 5 ? shared : own).add(input);
            net.sum_shared(shared, setting);
            ASSERT_EQ(net.forward(setting, own), plain_forward(net, inputs, setting.head)) << hwy::TargetName(target);
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(ValueNet, PackingHalvesTheRowsAndBarelyMovesThem) {
    ValueNet net(400, 1);
    Random random(3);
    for (int row = 0; row < 400; ++row) {
        const int largest = row < 390 ? 3 * row : 32'767;
        for (std::int16_t& weight : net.rows[row].weights) weight = random.between(-largest, largest);
    }
    TensorFile file;
    net.store_packed(file, 400);
    EXPECT_LT(format_tensor_file(file).size(), 0.7 * 400 * sizeof(ValueNet::Row));
    ValueNet loaded(400, 1);
    ASSERT_TRUE(loaded.load(file));
    int drift = 0;
    for (int row = 0; row < 400; ++row) {
        for (int unit = 0; unit < ValueNet::kWidth; ++unit) {
            const int error = loaded.rows[row].weights[unit] - net.rows[row].weights[unit];
            ASSERT_LE(std::abs(error), row < 42 ? 0 : 4) << row;
            drift += error;
        }
    }
    EXPECT_LT(std::abs(drift), 1000);

    TensorFile again;
    loaded.store_packed(again, 400);
    ASSERT_TRUE(net.load(again));
    for (int row = 0; row < 400; ++row) ASSERT_EQ(net.rows[row].weights, loaded.rows[row].weights) << row;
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
    const ValueModel model = shipped_model();
    for (const int lines : {0, 150, 215, 229}) {
        const auto horizon =
            horizon_of(model, {.level = level_at(18, lines), .lines = lines, .rules = {.max_lines = 230}});
        const Stage& stage = horizon->stage(lines);
        EXPECT_NEAR(stage.stake_log / kOne, std::log2(static_cast<double>(stage.stake) / kTetrisLoss), 0.09);
        for (int hundredths = -1500; hundredths < 1200; hundredths += 7) {
            const double expected = stage.stake / (1 + std::exp2(-hundredths / 100.0));
            const auto output = static_cast<std::int32_t>(stage.stake_log + hundredths * kOne / 100);
            ASSERT_NEAR(stage.loss_of(output), expected, 2 + expected / 5000) << hundredths;
        }
    }
}

TEST(Horizon, EverySettingHasItsInputsAndARatingInRange) {
    const ValueModel model = shipped_model();
    Random random(4);
    for (int count = 0; count < 2000; ++count) {
        Rules rules{.set = random.chance(0.1) ? RuleSet::Free : RuleSet::Nes,
                    .start_level = random.between(0, random.chance(0.8) ? 40 : kMaxLevel),
                    .limits = {random.between(1, kMaxTapRate), random.chance(0.2),
                               random.between(0, kMaxReactionFrames), random.chance(0.5), random.chance(0.5)},
                    .preview = random.chance(0.8),
                    .max_lines = random.chance(0.2) ? kNoLineCap : random.between(1, 500)};
        if (random.chance(0.5)) rules.killscreen = random.between(0, 50);
        if (random.chance(0.3)) rules.region = Region::Pal;
        if (model.knows_misdrops() && random.chance(0.5)) rules.limits.misdrops = std::pow(random.uniform(), 3);
        const int lines = random.below(random.chance(0.9) ? 300 : 5000);
        const auto horizon =
            horizon_of(model, {.level = level_at(rules.start_level, lines), .lines = lines, .rules = rules});
        const Board board = random_board(random, kRows);
        for (const int ahead : {0, 4, 31}) {
            const Stage& stage = horizon->stage(lines + ahead);
            if (stage.over) continue;
            const ActiveInputs inputs = stage.inputs_for(board, kFullCharge);
            ASSERT_LT(std::ranges::max(inputs.span()), model.net.rows.size()) << describe(rules);
            ASSERT_LT(stage.setting.head, model.net.heads.size()) << describe(rules);
        }
        const Loss stake = horizon->stage(lines).stake;
        ASSERT_EQ(horizon->in_points(stake), 0) << describe(rules);
        ASSERT_GT(horizon->in_points(stake / 2), 0) << describe(rules);
        ASSERT_GT(horizon->in_points(0), horizon->in_points(stake / 2)) << describe(rules);
        ASSERT_LT(horizon->in_points(0), Rating{1} << 50) << describe(rules);
    }
}

TEST(Horizon, MakesUpForTheFadingOfLaterBurnsOnlyFarFromTheCap) {
    const ValueModel model = shipped_model();
    const auto cost_of_a_line = [&](int max_lines) {
        const auto horizon = horizon_of(model, {.level = 18, .rules = {.max_lines = max_lines}});
        const Loss sound = empty_board_loss(model.net, horizon->stage(0));
        return static_cast<double>(horizon->in_points(sound) - horizon->in_points(sound + kLineLoss)) / kLineLoss;
    };
    EXPECT_NEAR(cost_of_a_line(20), 19, 0.01);
    EXPECT_NEAR(cost_of_a_line(100), 1.2 * 19, 1);
}

// Such a model is megabytes, so its sample is a formula. The names and shapes are those of the released files.
std::string released_model(int version) {
    TensorFile file = TensorFile::of_kind("value", version);
    std::uint32_t state = 1;
    const auto put = [&]<class T>(const std::string& name, const TensorShape& shape, T largest, int middle = 0) {
        std::vector<T> values(std::reduce(shape.begin(), shape.end(), std::int64_t{1}, std::multiplies{}));
        for (T& value : values) {
            state = state * 1'664'525 + 1'013'904'223;
            value = static_cast<T>(static_cast<int>(state >> 8) % (2 * largest + 1) - largest + middle);
        }
        file.put<T>(name, shape, values);
    };
    if (version == 1) {
        put("input.weight", {8681, 128}, std::int16_t{300});
    } else {
        file.metadata["encoding"] = "2";
        std::vector<std::uint8_t> steps(17912);
        for (std::size_t row = 0; row < steps.size(); ++row) steps[row] = row % 4;
        file.put<std::uint8_t>("input.step", {17912}, steps);
        put("input.weight", {4478, 128}, std::int16_t{300});
        put("input.bytes", {13434, 128}, std::uint8_t{127}, 128);
    }
    for (int head = 0; head < (version == 1 ? 12 : 28); ++head) {
        put(fmt::format("head{}.hidden.weight", head), {64, 32, 2}, std::int16_t{800});
        put(fmt::format("head{}.hidden.bias", head), {32}, 1'000'000);
        put(fmt::format("head{}.output.weight", head), {16, 8, 2}, std::int16_t{2000});
        put(fmt::format("head{}.output.bias", head), {8}, 1'000'000);
    }
    return format_tensor_file(file);
}

TEST(Champion, AModelOfAnEarlierVersionRatesAsItWasReleased) {
    struct Ratings {
        double best;
        double sum;
    };
    struct Sample {
        Rules rules;
        int lines;
        std::array<Ratings, 2> by_version;
    };
    const std::array players{make_player(released_model(1)).value(), make_player(released_model(2)).value()};
    for (const auto& [rules, lines, by_version] : {
             Sample{{}, 0, {{{11306716.73046875, 384145842.91796875}, {32335633.9140625, 1098762028.265625}}}},
             Sample{{.max_lines = 230}, 227, {{{37579.80859375, 1063031.703125}, {37559.66015625, 1057674.484375}}}},
             Sample{{.limits = {12, false, 18}},
                    120,
                    {{{615460.50390625, 20643812.69140625}, {32058057.109375, 1089511599.9179688}}}},
             Sample{{.limits = {30, true, 18}},
                    215,
                    {{{130005.859375, 4004826.328125}, {31365455.3984375, 1034648378.7109375}}}},
             Sample{{.start_level = 39, .killscreen = 39},
                    5,
                    {{{446549.375, 14156996.71875}, {35642321.875, 1175693339.53125}}}},
             Sample{{.set = RuleSet::Free, .start_level = 0, .max_lines = 300},
                    5,
                    {{{1366834.98046875, 46459135.51953125}, {1256588.50390625, 42695122.59375}}}},
         }) {
        const Board board = drawn_board(
            "##........"
            "#.#######."
            "#########.");
        const Situation situation{board, Piece::L, Piece::I, level_at(rules.start_level, lines), lines, 0, rules};
        const MoveList moves = legal_moves(situation);
        for (std::size_t version = 0; version < players.size(); ++version) {
            const Player& player = *players[version];
            std::vector<Rating> ratings(moves.size());
            player.rate(situation, moves, ratings);
            EXPECT_EQ(player.shown(std::ranges::max(ratings)), by_version[version].best) << describe(rules);
            EXPECT_EQ(player.shown(std::reduce(ratings.begin(), ratings.end())), by_version[version].sum)
                << describe(rules);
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

double mean_score(const Player& player, const Rules& rules, std::size_t games) {
    Executor executor;
    return summarize(play_series(player, {.rules = rules, .games = games}, executor).games, rules.set).score.mean;
}

TEST(Champion, OutscoresGeneticAtHardSpeeds) {
    const auto ours = champion(100);
    const auto theirs = std::move(load_player("genetic").value());
    for (Rules rules :
         {Rules{.start_level = 29, .limits = {15, false, 18}}, Rules{.start_level = 29, .limits = {12, false, 18}},
          Rules{.start_level = 39, .killscreen = 39}, Rules{.start_level = 19, .limits = {8, false, 18}},
          Rules{.start_level = 29, .limits = {30, true, 18}},
          Rules{.start_level = 49, .limits = {16}, .preview = false, .killscreen = 39}}) {
        rules.max_lines = 40;
        EXPECT_GT(mean_score(*ours, rules, 10), 1.3 * mean_score(*theirs, rules, 10)) << describe(rules);
    }
}

TEST(Champion, ARatingIsAboutTheScoreToComeWithoutSearch) {
    const auto player = champion(0);
    const auto first_rating = [&](const Rules& rules) {
        const Situation situation = first_situation(rules);
        const MoveList moves = legal_moves(situation);
        std::vector<Rating> ratings(moves.size());
        player->rate(situation, moves, ratings);
        return player->shown(std::ranges::max(ratings));
    };
    for (const auto& [rules, games] : {std::pair{Rules{}, 3},
                                       {Rules{.max_lines = 230}, 5},
                                       {Rules{.limits = {15}, .max_lines = 430, .killscreen = 39}, 20},
                                       {Rules{.start_level = 39, .max_lines = 60, .killscreen = 39}, 100},
                                       {Rules{.set = RuleSet::Free, .start_level = 0, .max_lines = 100}, 5}}) {
        EXPECT_NEAR(first_rating(rules) / mean_score(*player, rules, games), 1, 0.2) << describe(rules);
    }
}

TEST(Champion, PreparesForAKillscreenThatComesStraightAfterAnEasyLevel) {
    const Rules rules{.start_level = 16, .limits = {.reaction_frames = 18}, .max_lines = 230, .killscreen = 19};
    EXPECT_GT(mean_score(*champion(2000), rules, 8), 760'000) << "a top-out at the change of speed scores 620,000";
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

}  // namespace
}  // namespace longbar
