#pragma once

#include <span>
#include <vector>

namespace longbar {

// The logarithm of how likely what was seen is under each of some hypotheses. That of several games adds up.
struct Likelihoods {
    std::vector<double> logs;  // empty where nothing was seen

    Likelihoods& operator+=(const Likelihoods& other);
    Likelihoods& operator-=(const Likelihoods& other);

    // The chance of each hypothesis, if all were equally likely before.
    std::vector<double> chances() const;
    std::size_t likeliest() const;

    // False where the two are much likelier to come from different people.
    bool agrees_with(const Likelihoods& other) const;
};

// The logarithm of the mean of the numbers with these logarithms.
double log_mean(std::span<const double> logs);

}  // namespace longbar
