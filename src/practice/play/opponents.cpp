#include "practice/play/opponents.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

namespace longbar {

namespace {

constexpr InputLimits holding(int reaction_frames, double misdrops) {
    return {.das = true, .reaction_frames = reaction_frames, .misdrops = misdrops};
}

constexpr InputLimits tapping(int hz, int reaction_frames, double misdrops) {
    return {.tap_hz = hz, .reaction_frames = reaction_frames, .misdrops = misdrops};
}

// After the hands come the unevenness and the judgement.
constexpr std::array<Opponent, 12> kOpponents{{
    {100'000, "beginner", {holding(30, 0.03), 0.2, 0.0668}},
    {200'000, "DAS", {holding(27, 0.025), 0.2, 0.0402}},
    {300'000, "DAS", {holding(24, 0.02), 0.18, 0.0286}},
    {400'000, "tapper", {tapping(11, 24, 0.015), 0.18, 0.0183}},
    {500'000, "DAS", {holding(21, 0.01), 0.15, 0.0202}},
    {600'000, "tapper", {tapping(12, 21, 0.01), 0.15, 0.0186}},
    {700'000, "DAS", {holding(20, 0.007), 0.15, 0.0094}},
    {800'000, "tapper", {tapping(14, 20, 0.007), 0.15, 0.013}},
    {900'000, "roller", {tapping(18, 20, 0.008), 0.15, 0.0111}},
    {1'000'000, "roller", {tapping(20, 19, 0.006), 0.15, 0.0122}},
    {1'100'000, "roller", {tapping(20, 18, 0.005), 0.14, 0.0095}},
    {1'200'000, "champion roller", {tapping(21, 18, 0.005), 0.13, 0.009}},
}};

}  // namespace

std::string Opponent::id() const { return fmt::format("{}k", strength / 1000); }

std::string Opponent::name() const {
    constexpr std::int64_t kMillion = 1'000'000;
    return strength < kMillion ? fmt::format("{} {}", id(), style)
                               : fmt::format("{}M {}", static_cast<double>(strength) / kMillion, style);
}

std::span<const Opponent> opponents() { return kOpponents; }

Result<const Opponent*> opponent_named(std::string_view id) {
    const auto* found = std::ranges::find(kOpponents, id, &Opponent::id);
    if (found != kOpponents.end()) return found;
    return fail("unknown opponent {}; expected {}, {} and so on to {}", in_quotes(id), kOpponents[0].id(),
                kOpponents[1].id(), kOpponents.back().id());
}

const Opponent& opponent_near(double strength) {
    return *std::ranges::min_element(
        kOpponents, {}, [&](const Opponent& each) { return std::abs(static_cast<double>(each.strength) - strength); });
}

}  // namespace longbar
