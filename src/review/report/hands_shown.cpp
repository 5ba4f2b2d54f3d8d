#include "review/report/hands_shown.hpp"

#include <algorithm>
#include <cmath>

#include "review/judge/grade.hpp"

namespace longbar {

void HandsShown::Mean::add(std::optional<double> value, double moves) {
    if (!value) return;
    weight += moves;
    sum += moves * *value;
}

std::optional<double> HandsShown::Mean::value(double precision) const {
    return weight > 0 ? std::optional(std::round(sum / weight * precision) / precision) : std::nullopt;
}

void HandsShown::add(const ReviewRules& limits, std::int64_t moves) {
    if (limits.rules.set != RuleSet::Nes) return;
    const InputLimits& hands = limits.rules.limits;
    Kind& kind = kinds_[(hands.das ? 1 : 0) + (limits.rules.region == Region::Pal ? 2 : 0)];
    kind.moves += moves;
    kind.latest = limits;
    const auto all = static_cast<double>(moves);
    const double trusted = limits.is_guess() ? all / 100 : all;
    kind.guessed.add(limits.is_guess() ? 1 : 0, trusted);
    kind.tap_hz.add(hands.tap_hz, trusted);
    kind.reaction.add(hands.reaction_frames, trusted);
    kind.left_hz.add(limits.rhythm.left_hz, all);
    kind.right_hz.add(limits.rhythm.right_hz, all);
    kind.spread_hz.add(limits.rhythm.spread_hz, all);
    kind.charge_kept.add(limits.rhythm.charge_kept, all);
    if (!limits.care) return;
    kind.misdrops.add(limits.care->misdrops, all);
    kind.log_judgement.add(std::log(std::max(limits.care->judgement, 1e-4)), static_cast<double>(limits.care->moves));
}

const HandsShown::Kind& HandsShown::most() const { return *std::ranges::max_element(kinds_, {}, &Kind::moves); }

InputLimits HandsShown::hands() const {
    InputLimits hands = most().latest.rules.limits;
    hands.tap_hz = static_cast<int>(most().tap_hz.value(1).value_or(hands.tap_hz));
    hands.reaction_frames = static_cast<int>(most().reaction.value(1).value_or(0));
    hands.misdrops = most().misdrops.value(1e4).value_or(0);
    return hands;
}

Rhythm HandsShown::rhythm() const {
    const Kind& kind = most();
    return {kind.left_hz.value(10), kind.right_hz.value(10), kind.spread_hz.value(10), kind.charge_kept.value(100)};
}

std::optional<Ability> HandsShown::ability() const {
    const Kind& kind = most();
    const std::optional<double> log_judgement = kind.log_judgement.value(1e9);
    if (!log_judgement) return std::nullopt;
    return Ability{hands(), kind.latest.rules.region, rounded(std::exp(*log_judgement)),
                   std::llround(kind.log_judgement.weight), kind.guessed.value(1) == 1};
}

std::optional<Estimate> HandsShown::strength() const {
    const std::optional<Ability> seen = ability();
    return seen ? strength_of(*seen) : std::nullopt;
}

std::string HandsShown::text() const {
    const InputLimits limits = hands();
    const auto [left, right, spread, charge_kept] = rhythm();
    std::string text = describe_taps(limits) + (most().guessed.value(1) == 1 ? " (a guess)" : "");
    if (charge_kept) text += fmt::format(", keeping the charge for {:.0f}% of long moves", 100 * *charge_kept);
    if (!limits.das && left) text += fmt::format(", {:.1f} to the left", *left);
    if (!limits.das && right) text += fmt::format(", {:.1f} to the right", *right);
    if (!limits.das && spread) text += fmt::format(", give or take {:.1f} Hz from tap to tap", *spread);
    if (ability() && (left || right)) text += fmt::format("; about {:.1f}% misdrops", 100 * limits.misdrops);
    return text;
}

}  // namespace longbar
