#include "players/value/speed_class.hpp"

#include "core/scoring.hpp"
#include "nes/slips.hpp"

namespace longbar {

namespace {

using namespace value_input;

static_assert(kCharge.size == kFullCharge + 1);

constexpr int kSecond = kNtscTiming.second_frames;
constexpr int kDasRate = kSecond / kNtscTiming.repeat_frames();

// In the frames of an NTSC second.
int shift_rate(const InputLimits& limits, const Timing& timing) {
    if (limits.das) return kSecond / timing.repeat_frames();
    return std::min(limits.tap_hz, timing.max_tap_hz()) * kSecond / timing.second_frames;
}

}  // namespace

int hand_class(const Rules& rules) {
    if (rules.set != RuleSet::Nes) return kFreeHand;
    return rules.limits.das ? kDasHand : class_of(shift_rate(rules.limits, rules.timing()), kTapRates);
}

int mobility_of(int hand, int gravity) {
    const int rate = hand == kFreeHand ? kMaxTapRate : hand == kDasHand ? kDasRate : kTapRates[hand];
    return rate * kHalfFramesPerRow[gravity] / 2;
}

int slow_level(const Rules& rules) {
    constexpr int kEnoughMobility = 32;
    int level = kSlowLevel;
    while (level > 0 &&
           shift_rate(rules.limits, rules.timing()) * gravity_at(level, {}, rules.region).frames < kEnoughMobility)
        --level;
    return level;
}

SpeedClass::SpeedClass(const Rules& rules, int level) : hand(hand_class(rules)) {
    const Rules played = hand == kFreeHand ? Rules{} : rules;
    const InputLimits& limits = played.limits;
    const Gravity fall = gravity_at(hand == kFreeHand ? 0 : level, played.killscreen, played.region);
    const int half_frames =
        2 * std::min(fall.frames, gravity_at(slow_level(played), {}, played.region).frames) / fall.rows;
    const int rate = shift_rate(limits, played.timing());
    gravity = class_of(limits.das ? half_frames * rate / kDasRate : half_frames, kHalfFramesPerRow);
    mobility = rate * half_frames / 2;
    blind_rows = std::min((2 * limits.reaction_frames + half_frames - 1) / half_frames, kRows);
    if (!rules.preview) blind_rows = kRowCounts - 1;
    full_charge = played.timing().full_charge;
    if (const int share = misdrop_share(limits); share >= kLeastMisdrops) misdrops = share;
    quick_tap = limits.das && (limits.quick_tap || limits.das_only);
    plain_moves = !limits.das && limits.plain_moves;
    for (int tap = 0; tap < kTapsTold; ++tap) {
        const int frame = (kSecond * (tap + 2) + rate - 1) / rate;
        tap_rows[tap] = std::min(2 * frame / half_frames, kRowCounts - 1);
    }
    if (hard()) return;
    // Without the preview no side can be held in the entry delay, and DAS at level 19 is about 13 Hz at level 29.
    if (limits.das && !rules.preview && mobility == kMobilities[1]) {
        *this = SpeedClass({.limits = {.tap_hz = 13, .misdrops = limits.misdrops}, .preview = false}, 29);
        return;
    }
    // A slow hand that its class would misstate is told as the quicker one that gets as far at level 19.
    if (const int told = mobility_of(hand, gravity); told < kMobilities[1] || told > mobility) {
        constexpr int kFrames = gravity_at(19).frames;
        hand = class_of(mobility / kFrames, kTapRates);
        gravity = class_of(2 * kFrames, kHalfFramesPerRow);
    }
    mobility = mobility_of(hand, gravity);
}

int SpeedClass::head(bool before_hard) const {
    const int late = class_of(blind_rows, kBlindRows) >= kFirstLateSight ? 1 : 0;
    const int first = misdrops > 0 ? kTableHeads : 0;
    if (hard()) return first + kFirstHardHead + 2 * class_of(mobility, kHardMobilities) + late;
    return first + (before_hard ? kEasyHeads : 0) + 2 * (class_of(mobility, kMobilities) - 1) + late;
}

void SpeedClass::add_inputs(ActiveInputs& inputs) const {
    inputs.add(kHandAndSpeed[hand * kSpeeds + gravity]);
    inputs.add(kSight[class_of(blind_rows, kBlindRows) * kMobilityCount + class_of(mobility, kMobilities)]);
    if (quick_tap) inputs.add(kQuickTap[gravity]);
    if (!hard()) return;
    inputs.add(kBlindRow[blind_rows]);
    for (int tap = 0; tap < kTapsTold; ++tap) inputs.add(kTapRow[tap * kRowCounts + tap_rows[tap]]);
    if (plain_moves) inputs.add(kPlainMoves[0]);
}

void SpeedClass::add_inputs_of_coming(int lines_to_it, ActiveInputs& inputs) const {
    if (!hard()) return inputs.add(kLinesToFaster[class_of(mobility, kMobilities) * kNearLines + lines_to_it - 1]);
    inputs.add(kLinesToHard[class_of(mobility, kHardMobilities) * kNearLines + lines_to_it - 1]);
    inputs.add(kComingTapRow[tap_rows[1]]);
    inputs.add(kComingSight[class_of(blind_rows, kBlindRows)]);
}

}  // namespace longbar
