// Encodings 2 and 3. What a top-out costs is the score that the network itself expects of the rest of the game.

#include "players/value/horizon.hpp"
#include "players/value/outlook.hpp"

namespace longbar {

namespace {

// Only a very early killscreen comes straight after the easiest speeds, and the network never saw one. It knows how to
// prepare from the first level that is less easy.
SpeedClass before_a_hard_speed(Rules rules, const SpeedStretch& stretch) {
    rules.killscreen.reset();
    SpeedClass speed = stretch.speed;
    for (int level = stretch.end_level; speed.mobility >= value_input::kMobilities.back(); ++level)
        speed = SpeedClass(rules, level);
    return speed;
}

class LearntHorizon final : public Horizon {
public:
    LearntHorizon(const ValueNet& net, const Situation& root, Daring daring);

    Loss in_points(Loss loss) override;
    Loss uncertain_part(Loss loss, const Stage& stage) const override { return std::min(loss, stage.stake - loss); }
    int slowest_searched_level() const override { return slow_level_; }

private:
    // A hard stretch, or easy ones in a row, as the search sees them: steady, or closing if their end is near.
    struct Part {
        std::span<const SpeedStretch> stretches;
        Loss bonus = 0;
        bool closing = false;
        Loss ceiling = 0;    // closing: see closing_stage
        Loss line_gain = 0;  // steady: how much less is to come after each line
        Loss sound = 0;      // what a sound stack expects at its start
        Loss surplus = 0;    // the points, in 256ths, that it really expects beyond `sound` at its first level

        int first() const { return stretches.front().first; }
        int end() const { return stretches.back().end; }
    };

    Stage make_stage(int lines_ahead) const override;
    Loss ceiling_at(int lines_ahead) const;
    void settle(std::size_t index);
    Loss unfaded(Loss points, Loss left);

    Rules rules_;
    std::vector<Leg> legs_;
    std::vector<SpeedStretch> stretches_;
    std::vector<Part> parts_;
    int slow_level_;
    bool for_goal_;
};

LearntHorizon::LearntHorizon(const ValueNet& net, const Situation& root, Daring daring)
    : Horizon(net, root.lines),
      rules_(root.rules),
      stretches_(outlook(net, root, lines_to_rate(root, kOutlookLines), legs_)),
      slow_level_(slow_level(root.rules)),
      for_goal_(daring.bonus.has_value()) {
    constexpr Loss kSmallBonus = kTetrisLoss / 2;  // so that a bonus of 0 is scaled too
    constexpr Loss kWaryBonus = 10 * kTetrisLoss;  // more than any end that is near has at stake
    const auto is_hard = [](const SpeedStretch& stretch) { return stretch.speed.hard(); };
    for (auto from = stretches_.begin(); from != stretches_.end() && (parts_.empty() || parts_.back().closing);) {
        const auto to = is_hard(*from) ? from + 1 : std::find_if(from, stretches_.end(), is_hard);
        Part& part = parts_.emplace_back(Part{{from, to}});
        part.bonus =
            std::clamp<Loss>((from->bonus + kSmallBonus) * daring.bonus_percent / 100 - kSmallBonus, 0, kMostBonus);
        part.bonus = daring.bonus.value_or(part.bonus);
        part.closing = part.end() - part.first() <= value_input::kNearLines && daring.bonus < kWaryBonus;
        from = to;
    }
    for (std::size_t index = parts_.size(); index-- > 0;) settle(index);
}

// The later parts must be settled.
void LearntHorizon::settle(std::size_t index) {
    Part& part = parts_[index];
    const SpeedStretch& stretch = part.stretches.front();
    if (part.closing) part.ceiling = ceiling_at(part.end());
    const Stage first = make_stage(stretch.first);
    const Loss loss = empty_board_loss(net(), first);
    part.sound = std::max<Loss>(first.stake - loss, 1);
    const Loss at_first_level = part.sound * (stretch.first_level + 1);
    if (part.closing) {
        constexpr Loss kOne = 1 << 10;
        Loss ideal = part.ceiling * (part.stretches.back().end_level + 1);
        for (const SpeedStretch& each : part.stretches) ideal += each.level_sum * kLineLoss;
        part.surplus = part.sound * (ideal * kOne / first.stake) / kOne - at_first_level;
        if (index + 1 < parts_.size()) part.surplus += parts_[index + 1].surplus;
    } else {
        part.line_gain = std::max<Loss>(kLineLoss - loss / kLinesInSight, 0);
        part.surplus = stretch.expected - at_first_level;
    }
    part.surplus = std::max(part.surplus, -at_first_level / 4);
}

// A little more than the best stack can expect. The lower it is, the smaller and sharper are the losses before it.
Loss LearntHorizon::ceiling_at(int lines_ahead) const {
    Loss ceiling = 0;
    for (int overshoot = 0; overshoot <= kMostOvershoot; ++overshoot) {
        const Stage stage = make_stage(lines_ahead + overshoot);
        const Loss loss = empty_board_loss(net(), stage);
        const Loss sound = std::max<Loss>(stage.worth - loss, 0);
        const Loss better = std::min({loss / 2, sound + kLineLoss, 6 * kLineLoss});
        ceiling = std::max(ceiling, overshoot * kLineLoss + sound + better);
    }
    return ceiling;
}

Stage LearntHorizon::make_stage(int lines_ahead) const {
    for (std::size_t index = 0; index < parts_.size(); ++index) {
        const Part& part = parts_[index];
        if (part.closing && lines_ahead >= part.end()) continue;
        std::span<const SpeedStretch> left = part.stretches;
        while (left.size() > 1 && lines_ahead >= left[0].end) left = left.subspan(1);
        const bool faster_near = left.size() > 1 && left[0].end <= value_input::kNearLines;
        const ComingSpeed faster = faster_near ? ComingSpeed{&left[1].speed, left[0].end - lines_ahead} : ComingSpeed{};
        if (part.closing) {
            const SpeedClass* next = index + 1 < parts_.size() ? &parts_[index + 1].stretches[0].speed : nullptr;
            const SpeedClass speed = next != nullptr ? before_a_hard_speed(rules_, left[0]) : left[0].speed;
            return closing_stage(net(), speed, faster, {next, part.end() - lines_ahead}, part.ceiling);
        }
        Stage stage = steady_stage(net(), left[0].speed, faster, part.bonus);
        stage.worth -= (lines_ahead - part.first()) * part.line_gain;
        return stage;
    }
    Stage stage;
    stage.over = true;
    return stage;
}

// Small losses are burns, paid at this level. The surplus is at risk only where half of all is lost, and is gone with
// a top-out.
Loss LearntHorizon::in_points(Loss loss) {
    constexpr Loss kOne = 1 << 16;
    const Part& root = parts_.front();
    const Loss left = std::max<Loss>(root_stake() - loss, 0);
    if (for_goal_ && !root.closing) {
        // In proportion to what is left of the stake, as the chance of the goal is.
        constexpr Loss kFine = 1 << 10;
        return left * std::max(stretches_.front().expected * kFine / std::max(root.sound, root_stake() / 16), kFine) /
               kFine;
    }
    const Loss points = left * (stretches_.front().first_level + 1) +
                        root.surplus * std::min(2 * left * kOne / root.sound, kOne) / kOne;
    return root.closing || root.stretches.front().speed.hard() ? points : unfaded(points, left);
}

// The burns that a move causes come some twenty pieces later, when they have faded by a sixth. So what it loses against
// a sound stack is raised by a fifth. The factor rises with `left`, which keeps the order of all moves.
Loss LearntHorizon::unfaded(Loss points, Loss left) {
    constexpr Loss kOne = 1 << 14;
    const Loss sound = parts_.front().sound;
    return points + points * ((left - sound) * kOne / (5 * std::max(sound, root_stake() / 2))) / kOne;
}

}  // namespace

std::unique_ptr<Horizon> learnt_horizon(const ValueNet& net, const Situation& root, Daring daring) {
    return std::make_unique<LearntHorizon>(net, root, daring);
}

}  // namespace longbar
