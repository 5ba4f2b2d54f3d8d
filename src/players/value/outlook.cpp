#include "players/value/outlook.hpp"

#include <optional>
#include <ranges>

namespace longbar {

namespace {

// What a sound stack expects at one speed, as a function of the bonus: straight lines between a few that the network
// is asked about.
class Yield {
public:
    Yield(const ValueNet& net, const SpeedClass& speed) : net_(net), speed_(speed) {}

    struct Step {
        Loss expected;
        Loss bonus;
    };

    // A steady stage that expects U with a bonus C gains (U - C) / kLinesInSight for each line. This finds the C for
    // which `lines` such lines lead from U to `after`. Solving for the earlier end keeps deadly speeds stable.
    Step back(int lines, Loss after) {
        const auto excess = [&](int knot) {
            return kLinesInSight * after - (kLinesInSight - lines) * expected(knot) - lines * bonus_of_stake(knot);
        };
        while (knot_ + 2 < kKnots && excess(knot_ + 1) > 0) ++knot_;
        while (knot_ > 0 && excess(knot_) < 0) --knot_;
        const Loss run = bonus_of_stake(knot_ + 1) - bonus_of_stake(knot_);
        const Loss slope = std::clamp<Loss>(expected(knot_ + 1) - expected(knot_), 0, run) * kOne / run;
        const Loss more = excess(knot_) * kOne / ((kLinesInSight - lines) * slope + lines * kOne);
        return {std::max<Loss>(expected(knot_) + more * slope / kOne, 0),
                std::clamp<Loss>(bonus_of_stake(knot_) + more, 0, kMostBonus)};
    }

private:
    static constexpr int kKnots = value_input::kStakes.size();
    static constexpr Loss kOne = 1 << 16;

    Loss expected(int knot) {
        std::optional<Loss>& known = expected_[knot];
        if (!known) {
            const Stage stage = steady_stage(net_, speed_, {}, bonus_of_stake(knot));
            known = stage.stake - empty_board_loss(net_, stage);
        }
        return *known;
    }

    const ValueNet& net_;
    SpeedClass speed_;
    std::array<std::optional<Loss>, kKnots> expected_;
    int knot_ = 0;
};

}  // namespace

std::vector<SpeedStretch> outlook(const ValueNet& net, const Situation& root, int lines, std::vector<Leg>& legs) {
    std::vector<SpeedStretch> stretches;
    legs.reserve(lines / 10 + 2);
    std::optional<Gravity> gravity;
    for (int ahead = 0, level = root.level; ahead < lines;) {
        if (const Gravity now = gravity_at(level, root.rules.killscreen, root.rules.region); now != gravity) {
            gravity = now;
            const SpeedClass speed(root.rules, level);
            if (stretches.empty() || speed != stretches.back().speed) {
                stretches.push_back({.speed = speed, .first = ahead, .first_level = level});
            }
        }
        const int count = std::min(10 - static_cast<int>((root.lines + ahead) % 10), lines - ahead);
        legs.push_back({ahead, count, level});
        SpeedStretch& stretch = stretches.back();
        stretch.level_sum += std::int64_t{count} * (level + 1);
        stretch.end_level = level = level_after(level, root.lines + ahead, count);
        stretch.end = ahead += count;
    }

    Loss expected = 0;
    auto leg = legs.rbegin();
    for (auto& stretch : std::views::reverse(stretches)) {
        Yield yield(net, stretch.speed);
        for (; leg != legs.rend() && leg->first >= stretch.first; ++leg) {
            const Yield::Step step = yield.back(leg->lines, expected / (leg->level + 1));
            expected = step.expected * (leg->level + 1);
            stretch.bonus = leg->bonus = step.bonus;
        }
        stretch.expected = expected;
    }
    return stretches;
}

}  // namespace longbar
