#include "players/value/stage.hpp"

#include <bit>
#include <numeric>

namespace longbar {

namespace {

using namespace value_input;

// log2 with straight lines between the powers of two, in the outputs' fixed point.
std::int32_t rough_log2(std::int64_t value) {
    const int whole = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(value))) - 1;
    return static_cast<std::int32_t>(((whole - 1) << ValueNet::kOutputBits) +
                                     ((value << ValueNet::kOutputBits) >> whole));
}

// 1 / (1 + 2^-t) in 30 bits, for t in 32nds. A table gives the same on every machine, which exp2 does not.
constexpr int kStepBits = 5;
constexpr int kShareBits = 30;
constexpr int kLowestLog = -16;
constexpr int kHighestLog = 20;
constexpr int kHighestEasyLog = 12;
constexpr auto kShares = [] {
    std::array<std::int32_t, ((kHighestLog - kLowestLog) << kStepBits) + 1> shares{};
    double odds = 1.0 / (1 << -kLowestLog);
    for (std::int32_t& share : shares) {
        share = static_cast<std::int32_t>(odds / (1 + odds) * (1 << kShareBits));
        odds *= 1.0218971486541166;  // the 32nd root of 2
    }
    return shares;
}();

Stage stage_at(const SpeedClass& speed, ComingSpeed faster, bool before_hard) {
    Stage stage;
    stage.full_charge = speed.hand == kDasHand ? speed.full_charge : 0;
    stage.hard = speed.hard();
    stage.setting.first_row = speed.hard() ? kTableRows : speed.misdrops > 0 ? kFirstSlipRow : 0;
    stage.setting.head = speed.head(before_hard);
    speed.add_inputs(stage.inputs);
    if (speed.misdrops > 0) {
        const InputGroup rows = speed.hard() ? kHardMisdrops : kEasyMisdrops;
        add_in_halves({rows.first - stage.setting.first_row, rows.size},
                      quarter_octaves(speed.misdrops, kLeastMisdrops), stage.inputs);
    }
    if (faster.speed != nullptr) faster.speed->add_inputs_of_coming(faster.lines, stage.inputs);
    return stage;
}

void add_bonus(Loss bonus, ActiveInputs& inputs) {
    add_in_halves(kBonus, quarter_octaves(std::min(bonus, kMostBonus) + kTetrisLoss, kTetrisLoss), inputs);
}

// No board at a hard speed is worth less than a fraction of a single, which grows as it is lower and flatter. Where
// hardly a line can be cleared, this leads self-play to the first ones, and keeps lost boards in a sensible order.
constexpr Loss kMostHope = clear_points(1, 0) * kLossPerPoint / 4;

Loss hope_of(const Board& board) {
    constexpr Loss kScale = 64;
    Loss tallness = kScale;
    for (int column = 0; column < kColumns; ++column) tallness += board.height(column) * board.height(column);
    return kMostHope * kScale / tallness;
}

void add_position(const Stage& stage, const Board& board, int das_charge, ActiveInputs& inputs) {
    if (stage.full_charge > 0) inputs.add(kCharge[std::min(das_charge * kFullCharge / stage.full_charge, kFullCharge)]);
    add_board_inputs(board, inputs);
}

}  // namespace

void Stage::finish(const ValueNet& net, Loss top_out) {
    stake = top_out;
    worth = top_out;
    stake_log = rough_log2(stake) - rough_log2(kTetrisLoss);
    net.sum_shared(inputs, setting);
}

PerPiece<Loss> Stage::losses(const ValueNet& net, const Board& board, int das_charge) const {
    PerPiece<Loss> losses{};
    if (over) return losses;
    ActiveInputs position;
    add_position(*this, board, das_charge, position);
    const ValueNet::Outputs outputs = net.forward(setting, position);
    for (int piece = 0; piece < kPieceCount; ++piece) losses[piece] = loss_of(outputs[piece]);
    if (hard && std::ranges::max(losses) > stake - kMostHope) {
        const Loss most = stake - hope_of(board);
        for (Loss& loss : losses) loss = std::min(loss, most);
    }
    return losses;
}

ActiveInputs Stage::inputs_for(const Board& board, int das_charge) const {
    ActiveInputs all = inputs;
    add_position(*this, board, das_charge, all);
    for (std::uint16_t& index : std::span(all.indices).first(all.count)) index += setting.first_row;
    return all;
}

Loss Stage::loss_of(std::int32_t output) const {
    constexpr int kFractionBits = ValueNet::kOutputBits - kStepBits;
    const std::int64_t last =
        (std::int64_t{(hard ? kHighestLog : kHighestEasyLog) - kLowestLog} << ValueNet::kOutputBits) - 1;
    const std::int64_t place = std::clamp<std::int64_t>(
        std::int64_t{output} - stake_log + (std::int64_t{-kLowestLog} << ValueNet::kOutputBits), 0, last);
    const std::int32_t* share = kShares.data() + (place >> kFractionBits);
    const std::int64_t between = ((share[1] - share[0]) * (place & ((1 << kFractionBits) - 1))) >> kFractionBits;
    return (stake * (share[0] + between)) >> kShareBits;
}

Stage steady_stage(const ValueNet& net, const SpeedClass& speed, ComingSpeed faster, Loss bonus) {
    Stage stage = stage_at(speed, faster, false);
    Loss stake = kLinesInSight * kLineLoss + bonus;
    if (speed.hard()) {
        stage.fade = Fade::ByLine;
        add_bonus(bonus, stage.inputs);
    } else {
        // About the nearest class, after the eight rows or so that a top-out leaves on the board.
        const int stake_class = class_of((stake + 8 * kLineLoss) * 9 / 8 / kTetrisLoss, kStakes);
        stake = kStakes[stake_class] * kTetrisLoss;
        stage.fade = Fade::ByPiece;
        stage.inputs.add(kStake[stake_class]);
    }
    stage.finish(net, stake);
    return stage;
}

Stage closing_stage(const ValueNet& net, const SpeedClass& speed, ComingSpeed faster, ComingSpeed end, Loss ceiling) {
    Stage stage = stage_at(speed, faster, end.speed != nullptr);
    stage.inputs.add(kLinesLeft[end.lines - 1]);
    if (end.speed != nullptr) {
        end.speed->add_inputs_of_coming(end.lines, stage.inputs);
        add_bonus(ceiling, stage.inputs);
    }
    stage.finish(net, end.lines * kLineLoss + ceiling);
    return stage;
}

int quarter_octaves(std::int64_t size, std::int64_t from) {
    const int eighths = (rough_log2(size) - rough_log2(from)) >> (ValueNet::kOutputBits - 3);
    return (eighths + 1) / 2;
}

void add_in_halves(InputGroup rows, int quarters, ActiveInputs& inputs) {
    inputs.add(rows[std::min(quarters / 2, rows.size - 1)]);
    inputs.add(rows[std::min((quarters + 1) / 2, rows.size - 1)]);
}

Loss empty_board_loss(const ValueNet& net, const Stage& stage) {
    const PerPiece<Loss> losses = stage.losses(net, Board{}, kFullCharge);
    return std::accumulate(losses.begin(), losses.end(), Loss{0}) / kPieceCount;
}

}  // namespace longbar
