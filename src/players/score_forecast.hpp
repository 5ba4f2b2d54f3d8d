#pragma once

#include <cstdint>
#include <vector>

namespace longbar {

// The spread of a game's final score.
struct ScoreForecast {
    static constexpr int kSoonLines = 10;

    // One way for the game to end, such as a top-out near line 100. Its scores lie round a mean, in a bell that leans
    // towards low ones by `skew`.
    struct Way {
        double chance;
        double mean;
        double deviation;
        double skew = 0;
    };

    std::vector<Way> ways;    // their chances add up to 1
    std::int64_t least = 0;   // the score so far
    std::int64_t most = 0;    // with tetrises alone
    double top_out_soon = 0;  // the chance of a top-out within kSoonLines

    double mean() const;
    double chance_of(std::int64_t score) const;  // of ending with that many points, or more

    // The score that this share of the games ends at or below.
    std::int64_t quantile(double share) const;

    // A draw counts as half. The two games are taken as independent.
    double chance_to_beat(const ScoreForecast& other) const;

    // Of a game that goes as `other` with the chance `share`, and otherwise as this one.
    ScoreForecast mixed_with(const ScoreForecast& other, double share) const;

    // Of a game that is over.
    static ScoreForecast certain(std::int64_t score) { return {{{1, static_cast<double>(score), 1}}, score, score}; }
};

// 1 / (1 + 2^-x), by arithmetic that rounds alike on every machine, which exp2 does not.
double share_of_log_odds(double x);

}  // namespace longbar
