// Encoding 1. What a top-out costs is guessed from a table, and a speed that the hands find hard counts as the cap.

#include <utility>

#include "players/value/horizon.hpp"

namespace longbar {

namespace {

using namespace value_input;

// Of 1,000 games, roughly those that outlast ten lines at each mobility.
constexpr std::array kSurvivors{400, 950, 990, 992, 998, 999};

constexpr int kAliveBits = 20;  // the chance of being alive is in fixed point
constexpr int kHorizonLines = 1000;

int speed_class(const Rules& rules, int level) {
    const Gravity gravity =
        rules.set == RuleSet::Nes ? gravity_at(level, rules.killscreen, rules.region) : gravity_at(0);
    return class_of(2 * gravity.frames / gravity.rows, kHalfFramesPerRow);
}

int mobility_class(int hand, int speed) { return class_of(mobility_of(hand, speed), kMobilities); }

int sight_class(const Rules& rules, int level) {
    if (!rules.preview) return kBlindRows.size() - 1;
    if (rules.set != RuleSet::Nes) return 0;
    const Gravity gravity = gravity_at(level, rules.killscreen, rules.region);
    return class_of((rules.limits.reaction_frames * gravity.rows + gravity.frames - 1) / gravity.frames, kBlindRows);
}

class GuessedHorizon final : public Horizon {
public:
    GuessedHorizon(const ValueNet& net, const Situation& root);

    Loss in_points(Loss loss) override { return points_in_play_ * kLossPerPoint - loss * (level_ + 1); }
    Loss uncertain_part(Loss loss, const Stage& /*stage*/) const override { return loss; }
    int slowest_searched_level() const override { return kSlowLevel; }

private:
    Stage make_stage(int lines_ahead) const override;

    Rules rules_;
    int level_;
    std::int64_t lines_;
    std::int64_t lines_left_;  // to the cap, or to a speed at which the hands can no longer score
    int lines_to_faster_ = 0;  // 0 unless it is near
    int faster_mobility_ = 0;
    bool near_cap_;
    int stake_class_ = 0;
    std::int64_t points_in_play_ = 0;
};

GuessedHorizon::GuessedHorizon(const ValueNet& net, const Situation& root)
    : Horizon(net, root.lines),
      rules_(root.rules),
      level_(root.level),
      lines_(root.lines),
      lines_left_(lines_to_rate(root, kHorizonLines)) {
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
        if (gravity_at(level, rules_.killscreen, rules_.region) ==
            gravity_at(level_before, rules_.killscreen, rules_.region))
            continue;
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

Stage GuessedHorizon::make_stage(int lines_ahead) const {
    Stage stage;
    const int left = static_cast<int>(lines_left_) - lines_ahead;
    stage.over = near_cap_ && left <= 0;
    if (stage.over) return stage;

    int level = level_;
    for (int line = 0; line < lines_ahead; ++line) level = level_after(level, lines_ + line, 1);
    const int hand = hand_class(rules_);
    const int speed = speed_class(rules_, level);
    const int mobility = mobility_class(hand, speed);
    const int sight = sight_class(rules_, level);
    stage.full_charge = hand == kDasHand ? rules_.timing().full_charge : 0;
    stage.fade = near_cap_ ? Fade::None : Fade::ByPiece;
    stage.setting.head = 2 * mobility + (sight >= kFirstLateSight ? 1 : 0);
    stage.inputs.add(kHandAndSpeed[hand * kSpeeds + speed]);
    stage.inputs.add(kSight[sight * kMobilityCount + mobility]);
    stage.inputs.add(near_cap_ ? kLinesLeft[left - 1] : kStake[stake_class_]);
    if (lines_ahead < lines_to_faster_) {
        stage.inputs.add(kLinesToFaster[faster_mobility_ * kNearLines + lines_to_faster_ - lines_ahead - 1]);
    }
    stage.finish(net(), near_cap_ ? (left + kMostOvershoot) * kLineLoss : kStakes[stake_class_] * kTetrisLoss);
    return stage;
}

}  // namespace

std::unique_ptr<Horizon> guessed_horizon(const ValueNet& net, const Situation& root) {
    return std::make_unique<GuessedHorizon>(net, root);
}

}  // namespace longbar
