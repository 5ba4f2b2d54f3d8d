#include "players/value/horizon.hpp"

#include <algorithm>

#include "nes/console.hpp"
#include "nes/falling.hpp"
#include "players/value/inputs.hpp"

namespace longbar {

namespace {

// The last of `steps` that `value` has reached, or the first.
template <std::size_t Count>
int class_of(std::int64_t value, const std::array<int, Count>& steps) {
    return std::max(static_cast<int>(std::ranges::upper_bound(steps, value) - steps.begin()) - 1, 0);
}

constexpr std::array kTapRates{6, 10, 12, 15, 20, 24, 30};
constexpr int kDasHand = kTapRates.size();
constexpr int kFreeHand = kDasHand + 1;
constexpr std::array kHalfFramesPerRow{1, 2, 4, 6, 8, 10, 12};

// Mobility is the taps that fit into 60 rows of fall: 90 for 30 Hz at level 18, 12 for 12 Hz at level 29.
constexpr std::array kMobilities{0, 20, 30, 36, 50, 80};
// Of 1,000 games, roughly those that outlast ten lines at each mobility. It sets only how much a top-out costs.
constexpr std::array kSurvivors{400, 950, 990, 992, 998, 999};

constexpr int kAliveBits = 20;  // the chance of being alive is in fixed point

// The rows that a piece has fallen when the next one is seen.
constexpr std::array kBlindRows{0, 1, 5, 8, 11, 15, kRows};
constexpr int kFirstLateSight = 2;

// In tetrises. The least is what the discount leaves of endless tetrises: with it, the player just maximises score.
constexpr std::array kStakes{10, 14, 20, 28, 40, 57, 80, 160, 320, 640};

constexpr InputGroup kPace = value_input::kDigCells.then((kFreeHand + 1) * kHalfFramesPerRow.size());
constexpr InputGroup kSight = kPace.then(kBlindRows.size() * kMobilities.size());
constexpr InputGroup kStake = kSight.then(kStakes.size());
constexpr InputGroup kLinesLeft = kStake.then(Horizon::kNearLines);
constexpr InputGroup kLinesToFaster = kLinesLeft.then(Horizon::kNearLines * kMobilities.size());
constexpr InputGroup kCharge = kLinesToFaster.then(kFullCharge + 1);

int speed_class(const Rules& rules, int level) {
    const Gravity gravity = rules.set == RuleSet::Nes ? gravity_at(level, rules.killscreen) : gravity_at(0);
    return class_of(2 * gravity.frames / gravity.rows, kHalfFramesPerRow);
}

int hand_class(const Rules& rules) {
    if (rules.set != RuleSet::Nes) return kFreeHand;
    return rules.limits.das ? kDasHand : class_of(rules.limits.tap_hz, kTapRates);
}

int mobility_class(int hand, int speed) {
    const int rate = hand == kFreeHand ? kMaxTapRate : hand == kDasHand ? 60 / kBeatFrames : kTapRates[hand];
    return class_of(rate * kHalfFramesPerRow[speed] / 2, kMobilities);
}

int sight_class(const Rules& rules, int level) {
    if (!rules.preview) return kBlindRows.size() - 1;
    if (rules.set != RuleSet::Nes) return 0;
    const Gravity gravity = gravity_at(level, rules.killscreen);
    return class_of((rules.limits.reaction_frames * gravity.rows + gravity.frames - 1) / gravity.frames, kBlindRows);
}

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
constexpr int kHighestLog = 12;
constexpr auto kShares = [] {
    std::array<std::int32_t, ((kHighestLog - kLowestLog) << kStepBits) + 1> shares{};
    double odds = 1.0 / (1 << -kLowestLog);
    for (std::int32_t& share : shares) {
        share = static_cast<std::int32_t>(odds / (1 + odds) * (1 << kShareBits));
        odds *= 1.0218971486541166;  // the 32nd root of 2
    }
    return shares;
}();

}  // namespace

const int kValueInputCount = kCharge.end();
const int kValueHeadCount = 2 * kMobilities.size();

ActiveInputs Stage::inputs_for(const Board& board, int das_charge) const {
    ActiveInputs all = inputs;
    if (charge_input >= 0) all.add(charge_input + std::min(das_charge, kFullCharge));
    add_board_inputs(board, all);
    return all;
}

Loss Stage::loss_of(std::int32_t output) const {
    constexpr int kFractionBits = ValueNet::kOutputBits - kStepBits;
    constexpr std::int64_t kLast = (static_cast<std::int64_t>(kShares.size() - 1) << kFractionBits) - 1;
    const std::int64_t place = std::clamp<std::int64_t>(
        std::int64_t{output} - stake_log + (std::int64_t{-kLowestLog} << ValueNet::kOutputBits), 0, kLast);
    const std::int32_t* share = kShares.data() + (place >> kFractionBits);
    const std::int64_t between = ((share[1] - share[0]) * (place & ((1 << kFractionBits) - 1))) >> kFractionBits;
    return (stake * (share[0] + between)) >> kShareBits;
}

Horizon::Horizon(const Situation& root)
    : rules_(root.rules),
      level_(root.level),
      lines_(root.lines),
      // A position past the cap, as in a reviewed game, is rated as if there were none.
      lines_left_(root.reached_line_cap() ? kHorizonLines
                                          : std::min<std::int64_t>(rules_.max_lines - lines_, kHorizonLines)) {
    const int hand = hand_class(rules_);
    const int speed_now = speed_class(rules_, level_);
    const bool scoring_now = mobility_class(hand, speed_now) > 0;
    std::int64_t alive = 1 << kAliveBits;
    std::int64_t ideal_points = 0;
    int level = level_;
    int speed = speed_now;
    int mobility = mobility_class(hand, speed);
    for (int ahead = 0; ahead < lines_left_;) {
        const int lines = static_cast<int>(std::min(10 - (lines_ + ahead) % 10, lines_left_ - ahead));
        ideal_points += alive * lines * clear_points(4, level) / 4;
        alive = alive * (10'000 - (1000 - kSurvivors[mobility]) * lines) / 10'000;
        const int level_before = std::exchange(level, level_after(level, lines_ + ahead, lines));
        ahead += lines;
        if (gravity_at(level, rules_.killscreen) == gravity_at(level_before, rules_.killscreen)) continue;
        speed = speed_class(rules_, level);
        mobility = mobility_class(hand, speed);
        if (scoring_now && mobility == 0) lines_left_ = ahead;
        if (speed != speed_now && lines_to_faster_ == 0 && ahead <= kNearLines && ahead < lines_left_) {
            lines_to_faster_ = ahead;
            faster_mobility_ = mobility;
        }
    }
    near_cap_ = lines_left_ <= kNearLines;
    const std::int64_t tetrises = (ideal_points >> kAliveBits) / clear_points(4, level_);
    stake_class_ = class_of(tetrises + tetrises / 8, kStakes);
    points_in_play_ =
        near_cap_ ? (lines_left_ + 3) * clear_points(4, level_) / 4
                  : std::max<std::int64_t>(ideal_points >> kAliveBits, kStakes.front() * clear_points(4, level_));
}

const Stage& Horizon::stage(std::int64_t lines) {
    const int ahead = static_cast<int>(std::min<std::int64_t>(lines - lines_, kMaxLinesAhead));
    if (((stages_made_ >> ahead) & 1) == 0) stages_[ahead] = make_stage(ahead);
    stages_made_ |= 1U << ahead;
    return stages_[ahead];
}

Stage Horizon::make_stage(int lines_ahead) const {
    Stage stage;
    const int left = static_cast<int>(lines_left_) - lines_ahead;
    // A tetris from one line short of the cap ends three lines past it.
    stage.stake = near_cap_ ? std::max(left + 3, 0) * kLineLoss : kStakes[stake_class_] * kTetrisLoss;
    stage.over = near_cap_ && left <= 0;
    if (stage.over) return stage;
    stage.stake_log = rough_log2(stage.stake) - rough_log2(kTetrisLoss);

    int level = level_;
    for (int line = 0; line < lines_ahead; ++line) level = level_after(level, lines_ + line, 1);
    const int hand = hand_class(rules_);
    const int speed = speed_class(rules_, level);
    const int mobility = mobility_class(hand, speed);
    const int sight = sight_class(rules_, level);
    stage.head = 2 * mobility + (sight >= kFirstLateSight ? 1 : 0);
    stage.inputs.add(kPace[hand * static_cast<int>(kHalfFramesPerRow.size()) + speed]);
    stage.inputs.add(kSight[sight * static_cast<int>(kMobilities.size()) + mobility]);
    stage.inputs.add(near_cap_ ? kLinesLeft[left - 1] : kStake[stake_class_]);
    if (lines_ahead < lines_to_faster_) {
        stage.inputs.add(kLinesToFaster[faster_mobility_ * kNearLines + lines_to_faster_ - lines_ahead - 1]);
    }
    if (hand == kDasHand) stage.charge_input = kCharge[0];
    return stage;
}

}  // namespace longbar
