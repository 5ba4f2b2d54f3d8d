#pragma once

#include <span>

// Mark Glickman's rating system. Times are in seconds, from any moment that the caller keeps to.
namespace longbar {

struct Glicko {
    static constexpr double kUnknown = 350;

    double rating = 1500;
    double deviation = kUnknown;

    bool operator==(const Glicko&) const = default;
};

struct GlickoResult {
    Glicko opponent;
    double score;  // 1 for a win, 0 for a loss
};

double expected_score(double rating, Glicko opponent);

// After one rating period.
Glicko after_results(Glicko player, std::span<const GlickoResult> results);

// A rating grows less sure while it is not used: a sure one is unknown again after about three years.
Glicko after_rest(Glicko player, double seconds);

}  // namespace longbar
