#pragma once

// Sets foretold chances against what came to pass.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

namespace longbar {

struct Bet {
    std::size_t game = 0;  // bets on one game share its luck
    double chance = 0;
    bool happened = false;
    std::vector<double> facts;  // what the plain fit may know, each of about size 1
};

inline void print_calibration(std::span<const Bet> bets) {
    struct Tenth {
        double count = 0;
        double foretold = 0;
        double happened = 0;
    };
    std::array<Tenth, 10> tenths;
    for (const Bet& bet : bets) {
        Tenth& tenth = tenths[std::min(static_cast<int>(10 * bet.chance), 9)];
        tenth = {tenth.count + 1, tenth.foretold + bet.chance, tenth.happened + (bet.happened ? 1 : 0)};
    }
    double worst = 0;
    for (const auto& [count, foretold, happened] : tenths) {
        if (count == 0) continue;
        fmt::print("  {:>7} foretold {:5.1f}%, happened {:5.1f}%\n", count, 100 * foretold / count,
                   100 * happened / count);
        worst = std::max(worst, std::abs(foretold - happened) / count);
    }
    fmt::print("  The worst tenth is off by {:.1f} points.\n", 100 * worst);
}

// Logistic regression on the facts and their products in pairs.
class PlainFit {
public:
    explicit PlainFit(std::span<const Bet> bets) {
        constexpr int kPasses = 60;
        weights_.resize(terms_of(bets.front()).size());
        std::vector<double> squares(weights_.size(), 1e-6);
        for (int pass = 0; pass < kPasses; ++pass) {
            // A prime stride takes the games in a mixed order.
            for (std::size_t step = 0; step < bets.size(); ++step) {
                const Bet& bet = bets[step * 1'000'003 % bets.size()];
                const std::vector<double> terms = terms_of(bet);
                const double miss = chance_of(bet) - (bet.happened ? 1 : 0);
                for (std::size_t term = 0; term < terms.size(); ++term) {
                    const double slope = miss * terms[term];
                    squares[term] += slope * slope;
                    weights_[term] -= slope / std::sqrt(squares[term]);
                }
            }
        }
    }

    double chance_of(const Bet& bet) const {
        const std::vector<double> terms = terms_of(bet);
        double sum = 0;
        for (std::size_t term = 0; term < terms.size(); ++term) sum += weights_[term] * terms[term];
        return 1 / (1 + std::exp(-sum));
    }

private:
    static std::vector<double> terms_of(const Bet& bet) {
        std::vector<double> terms{1};
        for (std::size_t first = 0; first < bet.facts.size(); ++first) {
            terms.push_back(bet.facts[first]);
            for (std::size_t second = 0; second <= first; ++second)
                terms.push_back(bet.facts[first] * bet.facts[second]);
        }
        return terms;
    }

    std::vector<double> weights_;
};

// The plain fit learns from the even games to bet on the odd ones, and the other way round.
inline void print_brier_scores(std::span<const Bet> bets, std::string_view facts) {
    std::array<std::vector<Bet>, 2> halves;
    for (const Bet& bet : bets) halves[bet.game % 2].push_back(bet);
    const std::array fits{PlainFit(halves[1]), PlainFit(halves[0])};
    double ours = 0;
    double plain = 0;
    for (const Bet& bet : bets) {
        ours += std::pow(bet.chance - (bet.happened ? 1 : 0), 2);
        plain += std::pow(fits[bet.game % 2].chance_of(bet) - (bet.happened ? 1 : 0), 2);
    }
    const auto count = static_cast<double>(bets.size());
    fmt::print("  Brier score {:.4f}; a fit to {} has {:.4f}.\n", ours / count, facts, plain / count);
}

}  // namespace longbar
