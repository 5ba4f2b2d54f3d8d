#include "players/value/pace.hpp"

#include "core/scoring.hpp"
#include "nes/console.hpp"
#include "nes/falling.hpp"

namespace longbar {

namespace {

using namespace value_input;

static_assert(kCharge.size == kFullCharge + 1);

int shifts_a_second(const InputLimits& limits) { return limits.das ? 60 / kBeatFrames : limits.tap_hz; }

}  // namespace

int hand_class(const Rules& rules) {
    if (rules.set != RuleSet::Nes) return kFreeHand;
    return rules.limits.das ? kDasHand : class_of(rules.limits.tap_hz, kTapRates);
}

int mobility_of(int hand, int speed) {
    const int rate = hand == kFreeHand ? kMaxTapRate : hand == kDasHand ? 60 / kBeatFrames : kTapRates[hand];
    return rate * kHalfFramesPerRow[speed] / 2;
}

int slow_level(const InputLimits& limits) {
    constexpr int kEnoughMobility = 32;
    int level = kSlowLevel;
    while (level > 0 && shifts_a_second(limits) * gravity_at(level).frames < kEnoughMobility) --level;
    return level;
}

GamePace::GamePace(const Rules& rules, int level) : hand(hand_class(rules)) {
    const InputLimits limits = hand == kFreeHand ? InputLimits{} : rules.limits;
    const Gravity gravity = hand == kFreeHand ? gravity_at(0) : gravity_at(level, rules.killscreen);
    const int half_frames = 2 * std::min(gravity.frames, gravity_at(slow_level(limits)).frames) / gravity.rows;
    const int rate = shifts_a_second(limits);
    speed = class_of(half_frames, kHalfFramesPerRow);
    mobility = rate * half_frames / 2;
    blind_rows = std::min((2 * limits.reaction_frames + half_frames - 1) / half_frames, kRows);
    if (!rules.preview) blind_rows = kRowCounts - 1;
    quick_tap = limits.das && limits.quick_tap;
    plain_moves = !limits.das && limits.plain_moves;
    for (int tap = 0; tap < kTapsTold; ++tap) {
        const int frame = (60 * (tap + 2) + rate - 1) / rate;
        tap_rows[tap] = std::min(2 * frame / half_frames, kRowCounts - 1);
    }
    if (hard()) return;
    // Without the preview no side can be held in the entry delay, and DAS at level 19 is about 13 Hz at level 29.
    if (limits.das && !rules.preview && mobility == kMobilities[1]) {
        *this = GamePace({.limits = {13}, .preview = false}, 29);
        return;
    }
    // A slow hand that its class would misstate is told as the quicker one that gets as far at level 19.
    if (const int told = mobility_of(hand, speed); told < kMobilities[1] || told > mobility) {
        constexpr int kFrames = gravity_at(19).frames;
        hand = class_of(mobility / kFrames, kTapRates);
        speed = class_of(2 * kFrames, kHalfFramesPerRow);
    }
    mobility = mobility_of(hand, speed);
}

int GamePace::head(bool before_hard) const {
    const int late = class_of(blind_rows, kBlindRows) >= kFirstLateSight ? 1 : 0;
    if (hard()) return kFirstHardHead + 2 * class_of(mobility, kHardMobilities) + late;
    return (before_hard ? kEasyHeads : 0) + 2 * (class_of(mobility, kMobilities) - 1) + late;
}

void GamePace::add_inputs(ActiveInputs& inputs) const {
    inputs.add(kHandAndSpeed[hand * kSpeeds + speed]);
    inputs.add(kSight[class_of(blind_rows, kBlindRows) * kMobilityCount + class_of(mobility, kMobilities)]);
    if (quick_tap) inputs.add(kQuickTap[speed]);
    if (!hard()) return;
    inputs.add(kBlindRow[blind_rows]);
    for (int tap = 0; tap < kTapsTold; ++tap) inputs.add(kTapRow[tap * kRowCounts + tap_rows[tap]]);
    if (plain_moves) inputs.add(kPlainMoves[0]);
}

void GamePace::add_inputs_of_coming(int lines_to_it, ActiveInputs& inputs) const {
    if (!hard()) return inputs.add(kLinesToFaster[class_of(mobility, kMobilities) * kNearLines + lines_to_it - 1]);
    inputs.add(kLinesToHard[class_of(mobility, kHardMobilities) * kNearLines + lines_to_it - 1]);
    inputs.add(kComingTapRow[tap_rows[1]]);
    inputs.add(kComingSight[class_of(blind_rows, kBlindRows)]);
}

}  // namespace longbar
