#include "review/hands/care.hpp"

#include <algorithm>
#include <cmath>

namespace longbar {

namespace {

// The hypotheses are each pair of these.
constexpr std::array kJudgements{0.0007, 0.0015, 0.003, 0.005, 0.007, 0.01, 0.013, 0.017, 0.022,
                                 0.028,  0.036,  0.046, 0.06,  0.08,  0.11, 0.16,  0.25};
constexpr std::array kMisdropShares{0.0, 0.002, 0.005, 0.01, 0.015, 0.02, 0.03, 0.04, 0.055, 0.075, 0.1, 0.15};
constexpr std::size_t kHypotheses = kJudgements.size() * kMisdropShares.size();

bool is_top_speed(const Situation& situation) {
    return situation.rules.set == RuleSet::Nes && situation.gravity().frames == 1;
}

}  // namespace

double Care::judgement_in(const Situation& situation) const {
    return is_top_speed(situation) ? top_speed_judgement : judgement;
}

void CareEvidence::add(const Aims& aims, const Situation& situation) {
    constexpr double kMisread = 1e-5;
    Speed& speed = speeds_[is_top_speed(situation) ? 1 : 0];
    speed.evidence.logs.resize(kHypotheses);
    speed.misdrops.logs.resize(kHypotheses);
    ++speed.moves;
    std::size_t hypothesis = 0;
    for (const double judgement : kJudgements) {
        const Aims::Odds odds = aims.odds(judgement);
        for (const double share : kMisdropShares) {
            const double missed = share * odds.slipped + odds.stopped;
            const double all = (1 - share) * odds.chosen + missed + kMisread;
            speed.evidence.logs[hypothesis] += std::log(all);
            speed.misdrops.logs[hypothesis++] += missed / all;
        }
    }
}

CareEvidence& CareEvidence::operator+=(const CareEvidence& other) {
    for (std::size_t index = 0; index < speeds_.size(); ++index) {
        speeds_[index].evidence += other.speeds_[index].evidence;
        speeds_[index].misdrops += other.speeds_[index].misdrops;
        speeds_[index].moves += other.speeds_[index].moves;
    }
    return *this;
}

CareEvidence& CareEvidence::operator-=(const CareEvidence& other) {
    for (std::size_t index = 0; index < speeds_.size(); ++index) {
        speeds_[index].evidence -= other.speeds_[index].evidence;
        speeds_[index].misdrops -= other.speeds_[index].misdrops;
        speeds_[index].moves -= other.speeds_[index].moves;
    }
    return *this;
}

bool CareEvidence::agrees_with(const CareEvidence& other) const {
    return std::ranges::equal(speeds_, other.speeds_, &Likelihoods::agrees_with, &Speed::evidence, &Speed::evidence);
}

Care CareEvidence::care() const {
    constexpr std::int64_t kEnoughMoves = 40;
    std::array judgements{Care{}.judgement, Care{}.top_speed_judgement};
    double misdrops = 0;
    for (std::size_t index = 0; index < speeds_.size(); ++index) {
        const Speed& speed = speeds_[index];
        if (speed.moves == 0) continue;
        const std::vector<double> chances = speed.evidence.chances();
        double log_judgement = 0;
        for (std::size_t hypothesis = 0; hypothesis < kHypotheses; ++hypothesis) {
            log_judgement += chances[hypothesis] * std::log(kJudgements[hypothesis / kMisdropShares.size()]);
            misdrops += chances[hypothesis] * speed.misdrops.logs[hypothesis];
        }
        judgements[index] = std::exp(log_judgement);
    }
    const std::int64_t moves = speeds_[0].moves + speeds_[1].moves;
    const std::size_t shown = speeds_[0].moves >= std::min(kEnoughMoves, speeds_[1].moves) ? 0 : 1;
    return {judgements[shown], judgements[1], misdrops / static_cast<double>(std::max<std::int64_t>(moves, 1)),
            speeds_[shown].moves};
}

double CareEvidence::log_likelihood() const {
    const Speed& speed = speeds_[speeds_[0].moves > 0 ? 0 : 1];
    return speed.moves > 0 ? log_mean(speed.evidence.logs) : 0;
}

bool CareEvidence::shows_misdrops() const {
    constexpr double kSure = 2.5;
    double steady = 1;
    double stopped = 0;
    for (const Speed& speed : speeds_) {
        if (speed.moves == 0) continue;
        const std::vector<double> chances = speed.evidence.chances();
        double none = 0;
        for (std::size_t hypothesis = 0; hypothesis < kHypotheses; hypothesis += kMisdropShares.size()) {
            none += chances[hypothesis];
            stopped += chances[hypothesis] * speed.misdrops.logs[hypothesis];
        }
        steady *= none;
    }
    return steady < 0.01 || (stopped > kSure * steady && care().misdrops > 0.004);
}

}  // namespace longbar
