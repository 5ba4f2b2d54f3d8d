#pragma once

#include <array>

#include "arena/statistics.hpp"

namespace longbar {

// What some moves showed of a person, as a review measures it.
struct Ability {
    InputLimits hands;  // with the share of pieces that went wrong
    Region region = Region::Ntsc;
    double judgement = 0;
    std::int64_t moves = 0;
    bool guessed_hands = false;
};

// The constants of a formula for the mean score, which `coach fit` finds from simulated people.
using StrengthFit = std::array<double, 16>;
extern const StrengthFit kStrengthFit;

// From level 18 and without a cap, for someone whose ability is known exactly.
double mean_score_of(const Ability& ability, const StrengthFit& fit = kStrengthFit);

// The same, allowing for how few moves the ability was seen in. A handful of them say nothing.
std::optional<Estimate> strength_of(const Ability& ability);

// Forecasts a person's games as those of the champion with their hands, and with so many misdrops that it is as strong.
// The champion's forecasts fall in steps as misdrops rise, so those on either side of the person are mixed.
class PersonForecaster {
public:
    // `mind` is the champion without search, and must outlive this. Without an ability, the person is as good as it.
    PersonForecaster(const std::optional<Ability>& ability, const Player& mind);

    std::optional<ScoreForecast> operator()(Situation situation) const;

private:
    const Player* mind_;
    std::optional<InputLimits> hands_;  // with the misdrops of the stronger side
    double weaker_misdrops_ = 0;
    double weaker_share_ = 0;
};

}  // namespace longbar
