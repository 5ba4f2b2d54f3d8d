#include "review/hands/likelihoods.hpp"

#include <algorithm>
#include <cmath>

namespace longbar {

Likelihoods& Likelihoods::operator+=(const Likelihoods& other) {
    logs.resize(std::max(logs.size(), other.logs.size()));
    for (std::size_t index = 0; index < other.logs.size(); ++index) logs[index] += other.logs[index];
    return *this;
}

Likelihoods& Likelihoods::operator-=(const Likelihoods& other) {
    for (std::size_t index = 0; index < other.logs.size(); ++index) logs[index] -= other.logs[index];
    return *this;
}

std::vector<double> Likelihoods::chances() const {
    const double all = log_mean(logs) + std::log(static_cast<double>(logs.size()));
    std::vector<double> chances = logs;
    for (double& chance : chances) chance = std::exp(chance - all);
    return chances;
}

std::size_t Likelihoods::likeliest() const { return std::ranges::max_element(logs) - logs.begin(); }

bool Likelihoods::agrees_with(const Likelihoods& other) const {
    if (logs.empty() || other.logs.empty()) return true;
    constexpr double kOddsOfOnePerson = 20;
    Likelihoods both = *this;
    both += other;
    return log_mean(both.logs) + std::log(kOddsOfOnePerson) > log_mean(logs) + log_mean(other.logs);
}

double log_mean(std::span<const double> logs) {
    const double most = std::ranges::max(logs);
    double sum = 0;
    for (const double log : logs) sum += std::exp(log - most);
    return most + std::log(sum / static_cast<double>(logs.size()));
}

}  // namespace longbar
