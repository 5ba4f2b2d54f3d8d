#pragma once

#include "review/hands/limits.hpp"

namespace longbar {

// A person's hands and strength, from one game or from several together.
class HandsShown {
public:
    void add(const ReviewRules& limits, std::int64_t moves);

    // Those of the way of shifting that most of the moves were played in.
    InputLimits hands() const;
    Rhythm rhythm() const;
    std::optional<Ability> ability() const;
    std::optional<Estimate> strength() const;
    bool is_empty() const { return most().moves == 0; }

    // "12 Hz (11.5 left, 12.4 right, give or take 1.8); 1.2% misdrops".
    std::string text() const;

private:
    struct Mean {
        double weight = 0;
        double sum = 0;

        void add(std::optional<double> value, double moves);
        std::optional<double> value(double precision) const;
    };

    struct Kind {
        std::int64_t moves = 0;
        ReviewRules latest;
        Mean tap_hz, reaction, left_hz, right_hz, spread_hz, charge_kept, misdrops, log_judgement, guessed;
    };

    const Kind& most() const;

    std::array<Kind, 4> kinds_;  // tapping and DAS, in each region
};

}  // namespace longbar
