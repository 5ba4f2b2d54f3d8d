#pragma once

#include "people/strength.hpp"

namespace longbar {

// Someone with these hands, who errs just so much as to be this strong.
Ability ability_of_strength(const InputLimits& hands, double strength);

// One side of a race as it stands.
struct Racer {
    Situation situation;
    bool over = false;
};

// Gives the first side's chance to win. A side without an ability is as good as the mind, which must outlive this.
class RaceCaller {
public:
    RaceCaller(const std::optional<Ability>& first, const std::optional<Ability>& second, const Player& mind)
        : forecasters_{PersonForecaster(first, mind), PersonForecaster(second, mind)} {}

    // Nothing if the mind makes no forecasts.
    std::optional<double> chance(const Racer& first, const Racer& second) const;

private:
    std::array<PersonForecaster, 2> forecasters_;
};

}  // namespace longbar
