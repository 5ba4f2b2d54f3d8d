#include "players/value/forecast.hpp"

#include <optional>
#include <ranges>

namespace longbar {

namespace {

// What a sound stack expects at one pace, as a function of the bonus: straight lines between a few that the network
// is asked about.
class Yield {
public:
    Yield(const ValueNet& net, const GamePace& pace) : net_(net), pace_(pace) {}

    struct Step {
        Loss expected;
        Loss bonus;
    };

    // A steady stage that expects U with a bonus C gains (U - C) / kLinesInSight for each line. This finds the C for
    // which `lines` such lines lead from U to `after`. Solving for the earlier end keeps deadly paces stable.
    Step back(int lines, Loss after) {
        const auto excess = [&](int knot) {
            return kLinesInSight * after - (kLinesInSight - lines) * expected(knot) - lines * bonus_at(knot);
        };
        while (knot_ + 2 < kKnots && excess(knot_ + 1) > 0) ++knot_;
        while (knot_ > 0 && excess(knot_) < 0) --knot_;
        const Loss run = bonus_at(knot_ + 1) - bonus_at(knot_);
        const Loss slope = std::clamp<Loss>(expected(knot_ + 1) - expected(knot_), 0, run) * kOne / run;
        const Loss more = excess(knot_) * kOne / ((kLinesInSight - lines) * slope + lines * kOne);
        return {std::max<Loss>(expected(knot_) + more * slope / kOne, 0),
                std::clamp<Loss>(bonus_at(knot_) + more, 0, kMostBonus)};
    }

private:
    static constexpr int kKnots = value_input::kStakes.size();
    static constexpr Loss kOne = 1 << 16;

    static constexpr Loss bonus_at(int knot) {
        return value_input::kStakes[knot] * kTetrisLoss - kLinesInSight * kLineLoss;
    }

    Loss expected(int knot) {
        std::optional<Loss>& known = expected_[knot];
        if (!known) {
            const Stage stage = steady_stage(net_, pace_, {}, bonus_at(knot));
            known = stage.stake - empty_board_loss(net_, stage);
        }
        return *known;
    }

    const ValueNet& net_;
    GamePace pace_;
    std::array<std::optional<Loss>, kKnots> expected_;
    int knot_ = 0;
};

// Up to ten lines at one level.
struct Leg {
    int first;
    int lines;
    int level;
};

}  // namespace

std::vector<PaceStretch> forecast(const ValueNet& net, const Situation& root, int lines) {
    std::vector<PaceStretch> stretches;
    std::vector<Leg> legs;
    legs.reserve(lines / 10 + 2);
    std::optional<Gravity> gravity;
    for (int ahead = 0, level = root.level; ahead < lines;) {
        if (const Gravity now = gravity_at(level, root.rules.killscreen); now != gravity) {
            gravity = now;
            const GamePace pace(root.rules, level);
            if (stretches.empty() || pace != stretches.back().pace) {
                stretches.push_back({.pace = pace, .first = ahead, .first_level = level});
            }
        }
        const int count = std::min(10 - static_cast<int>((root.lines + ahead) % 10), lines - ahead);
        legs.push_back({ahead, count, level});
        PaceStretch& stretch = stretches.back();
        stretch.level_sum += std::int64_t{count} * (level + 1);
        stretch.end_level = level = level_after(level, root.lines + ahead, count);
        stretch.end = ahead += count;
    }

    Loss expected = 0;
    for (auto& stretch : std::views::reverse(stretches)) {
        Yield yield(net, stretch.pace);
        for (; !legs.empty() && legs.back().first >= stretch.first; legs.pop_back()) {
            const Leg leg = legs.back();
            const Yield::Step step = yield.back(leg.lines, expected / (leg.level + 1));
            expected = step.expected * (leg.level + 1);
            stretch.bonus = step.bonus;
        }
        stretch.expected = expected;
    }
    return stretches;
}

}  // namespace longbar
