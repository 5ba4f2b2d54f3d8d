#include "review/hands/shifting.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "review/hands/runs.hpp"

namespace longbar {

namespace {

constexpr std::size_t kLeastGaps = 6;
constexpr std::size_t kMostRuns = 400;  // more would add time, and no certainty
constexpr int kSlowestRate = 4;

// The spread of a tapper's gaps as a share of them, and the logarithm of how common that is. Only programs have none.
using Unevenness = std::pair<double, double>;
constexpr std::array<Unevenness, 5> kUnevenness{{{0, -3}, {0.08, 0}, {0.15, 0}, {0.24, 0}, {0.36, -1}}};

// A held key has none either, but some captures drift, which looks like a little.
constexpr std::array<Unevenness, 2> kDasUnevenness{{{0, 0}, {0.07, -3}}};

double bell(double miss, double variance) {
    return std::exp(-miss * miss / (2 * variance)) / std::sqrt(2 * std::numbers::pi * variance);
}

// Of a pause, a second thought or a misread.
double any_gap(double frames) {
    return (std::max(frames, 0.0) + 1) / 110 * std::exp(-std::max(frames, 0.0) / 10) + 1e-9;
}

// One way for shifts to be timed, and to be seen.
struct Beat {
    bool das = false;
    double period = 0;
    double spread = 0;
    double blur = 0;  // how far off the time of one sight may be
};

// Follows the true time of a run's latest shift, as a Kalman filter does. A late picture makes one gap long and the
// next short, and a late tap does not: that tells uneven pictures from uneven taps. `on_beat` gets the gaps that keep
// time.
template <class OnBeat>
double likelihood_of(const ShiftRun& run, const Beat& beat, const Timing& timing, OnBeat on_beat) {
    const double blur = beat.blur * beat.blur;
    double time = run.frames.front();
    double doubt = blur;
    double likelihood = 1;
    for (std::size_t at = 1; at < run.frames.size(); ++at) {
        const double seen = run.frames[at];
        const bool afresh = beat.das && at == 1 && run.starts_afresh(timing);
        const double beat_share = afresh ? 0.1 : at == 1 ? 0.8 : 0.88;
        const double wait_share = afresh ? 0.5 : beat.das && at == 1 ? 0.04 : 0;
        const double expected = doubt + beat.spread * beat.spread;
        const double in_time = beat_share * bell(seen - time - beat.period, expected + blur);
        const double waited = wait_share > 0 ? wait_share * bell(seen - time - timing.full_charge, doubt + blur) : 0;
        const double other = (1 - beat_share - wait_share) * any_gap(seen - run.frames[at - 1]);
        likelihood *= in_time + waited + other;
        on_beat(seen - run.frames[at - 1], in_time / (in_time + waited + other));
        const double trust = in_time > waited + other ? blur / (expected + blur) : 0;
        time = seen + trust * (time + beat.period - seen);
        doubt = blur * (1 - trust);
    }
    return likelihood;
}

double log_likelihood_of(std::span<const ShiftRun> runs, const Beat& beat, const Timing& timing) {
    double log = 0;
    for (const ShiftRun& run : runs) log += std::log(likelihood_of(run, beat, timing, [](double, double) {}) + 1e-300);
    return log;
}

// The runs with a gap in them, from all through the game.
std::vector<ShiftRun> long_runs(const GameRecord& record, const Timing& timing) {
    std::vector<ShiftRun> runs;
    const std::size_t stride = 1 + record.turns.size() / (3 * kMostRuns);
    for (std::size_t turn = 0; turn < record.turns.size(); turn += stride) {
        for (ShiftRun& run : runs_of(record.turns[turn], timing)) {
            if (run.frames.size() >= 2 && runs.size() < 2 * kMostRuns) runs.push_back(std::move(run));
        }
    }
    return runs;
}

// Of the gaps that are near this period, about their own mean.
double variance_near(double period, std::span<const ShiftRun> runs) {
    double count = 0;
    double sum = 0;
    double squares = 0;
    for (const ShiftRun& run : runs) {
        for (std::size_t at = 1; at < run.frames.size(); ++at) {
            const double miss = run.frames[at] - run.frames[at - 1] - period;
            if (std::abs(miss) > 2.5 + period / 3) continue;
            ++count;
            sum += miss;
            squares += miss * miss;
        }
    }
    return count > 0 ? squares / count - sum * sum / (count * count) : 0;
}

// Each beat that these hands may have, and the logarithm of its likelihood. What uneven taps leave of the gaps'
// variance is the pictures'. Their stated rate is no guide, since recordings drop those that stand still.
std::pair<std::vector<Beat>, Likelihoods> beats_of(const InputLimits& hands, std::span<const ShiftRun> runs,
                                                   const Timing& timing) {
    std::pair<std::vector<Beat>, Likelihoods> all;
    const double period = hands.das ? timing.repeat_frames() : timing.frames_per_second / hands.tap_hz;
    const double variance = variance_near(period, runs);
    for (const auto& [unevenness, prior] : hands.das ? std::span<const Unevenness>(kDasUnevenness) : kUnevenness) {
        constexpr double kLeastBlur = 0.3;
        const double left = std::sqrt(std::max(variance - std::pow(unevenness * period, 2), 0.0) / 2);
        for (const double scale : {0.8, 0.9, 1.0, 1.1}) {
            const double blur = std::max(left, kLeastBlur) * scale;
            const Beat& beat = all.first.emplace_back(Beat{hands.das, period, unevenness * period, blur});
            all.second.logs.push_back(prior + log_likelihood_of(runs, beat, timing));
        }
    }
    return all;
}

bool is_at_wall(Placement placement) {
    return !Board{}.fits(placement.moved(-1, 0)) || !Board{}.fits(placement.moved(1, 0));
}

// The logarithm of the odds of DAS, by the first shifts. A key that is held against a wall charges fully, and the next
// piece then leaves at once. A tapper starts alike after any piece, and so does a DAS player who lets go early.
double das_odds_by_starts(const GameRecord& record, const Timing& timing) {
    constexpr std::array kStarts{0.5, 2.0, 3.5, 5.0, 6.0, 8.0, 11.0};
    std::array<Likelihoods, 2> by_start{{{std::vector(kStarts.size(), 0.0)}, {std::vector(kStarts.size(), 0.0)}}};
    for (std::size_t turn = 1; turn < record.turns.size(); ++turn) {
        const std::vector<ShiftRun> runs = runs_of(record.turns[turn], timing);
        if (runs.empty() || runs[0].frames.size() < 2 || record.turns[turn].after_gap) continue;
        Likelihoods& evidence = by_start[is_at_wall(record.turns[turn - 1].placement) ? 1 : 0];
        for (std::size_t start = 0; start < kStarts.size(); ++start) {
            const double frame = runs[0].frames[0];
            evidence.logs[start] += std::log(0.85 * bell(frame - kStarts[start], 3) + 0.15 * any_gap(frame));
        }
    }
    Likelihoods alike = by_start[0];
    alike += by_start[1];
    const auto within_a_repeat = std::ranges::upper_bound(kStarts, timing.repeat_frames()) - kStarts.begin();
    const double charges = log_mean(std::span(by_start[1].logs).first(2)) + log_mean(by_start[0].logs);
    const double lets_go = log_mean(std::span(alike.logs).first(within_a_repeat)) - 1;
    constexpr double kMostOdds = 12;  // habits at the start vary more than these two ways allow for
    return std::clamp(log_mean(std::array{charges, lets_go}) - log_mean(alike.logs), -kMostOdds, kMostOdds);
}

}  // namespace

Likelihoods shifting_evidence(const GameRecord& record, const Timing& timing) {
    const std::vector<ShiftRun> runs = long_runs(record, timing);
    std::vector<double> gaps;
    for (const ShiftRun& run : runs) {
        for (std::size_t at = 1; at < run.frames.size(); ++at) gaps.push_back(run.frames[at] - run.frames[at - 1]);
    }
    if (gaps.size() < kLeastGaps) return {};
    std::ranges::sort(gaps);
    const double usual = gaps[gaps.size() * 2 / 5];
    constexpr double kRuledOut = -1e4;
    Likelihoods evidence{std::vector(kMaxTapRate + 1, 0.0)};
    evidence.logs[0] = log_mean(beats_of({.das = true}, runs, timing).second.logs) + das_odds_by_starts(record, timing);
    for (int rate = 1; rate <= kMaxTapRate; ++rate) {
        const double period = timing.frames_per_second / rate;
        const bool near = std::abs(period - std::clamp(usual, 2.0, 60.0 / kSlowestRate)) < 1.5 + period / 4;
        evidence.logs[rate] = near && rate >= kSlowestRate && rate <= timing.max_tap_hz()
                                  ? log_mean(beats_of({.tap_hz = rate}, runs, timing).second.logs)
                                  : evidence.logs[0] + kRuledOut;
    }
    return evidence;
}

InputLimits shifting_in(const Likelihoods& evidence) {
    constexpr double kOddsOfDas = 4;  // against any one rate
    Likelihoods weighed = evidence;
    weighed.logs[0] += std::log(kOddsOfDas);
    const int rate = static_cast<int>(weighed.likeliest());
    return rate == 0 ? InputLimits{.das = true} : InputLimits{.tap_hz = rate};
}

Rhythm rhythm_of(const GameRecord& record, const InputLimits& hands, const Timing& timing) {
    const std::vector<ShiftRun> runs = long_runs(record, timing);
    if (runs.empty()) return {};
    const auto [beats, evidence] = beats_of(hands, runs, timing);
    struct Side {
        double gaps = 0;
        double frames = 0;
    };
    std::array<Side, 2> sides;
    int opening = 0;
    int charged = 0;
    for (const ShiftRun& run : runs) {
        Side& side = sides[run.side < 0 ? 0 : 1];
        likelihood_of(run, beats[evidence.likeliest()], timing, [&](double frames, double chance) {
            side = {side.gaps + chance, side.frames + chance * frames};
        });
        if (!run.opens) continue;
        ++opening;
        if (run.frames[1] < 2 * timing.repeat_frames() + 3 && !run.waits_for_charge(timing)) ++charged;
    }
    const auto tenths = [](double value) { return std::round(10 * value) / 10; };
    const auto rate_of = [&](Side side) {
        return side.gaps >= kLeastGaps && side.frames > 0
                   ? std::optional(tenths(timing.frames_per_second * side.gaps / side.frames))
                   : std::nullopt;
    };
    Rhythm rhythm{rate_of(sides[0]), rate_of(sides[1])};
    if (!rhythm.left_hz && !rhythm.right_hz) return {};
    if (hands.das) {
        if (opening > 0) rhythm.charge_kept = std::round(100.0 * charged / opening) / 100;
        return rhythm;
    }
    double unevenness = 0;
    const std::vector<double> chances = evidence.chances();
    for (std::size_t beat = 0; beat < beats.size(); ++beat)
        unevenness += chances[beat] * beats[beat].spread / beats[beat].period;
    rhythm.spread_hz = tenths(unevenness * hands.tap_hz);
    return rhythm;
}

// Uneven pictures shorten any gap, so the last ones are set against those before them.
bool shows_quick_taps(const GameRecord& record, const Timing& timing) {
    const std::vector<ShiftRun> runs = long_runs(record, timing);
    std::array<std::size_t, 2> quick{};
    for (const ShiftRun& run : runs) {
        const std::size_t count = run.frames.size();
        for (std::size_t back = 0; count >= 3 && back < quick.size(); ++back) {
            const double gap = run.frames[count - 1 - back] - run.frames[count - 2 - back];
            if (gap < timing.repeat_frames() - 1.6) ++quick[back];
        }
    }
    return quick[0] >= 3 + runs.size() / 40 + 2 * quick[1];
}

}  // namespace longbar
