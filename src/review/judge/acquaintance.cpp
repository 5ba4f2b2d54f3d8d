#include "review/judge/acquaintance.hpp"

#include <algorithm>

#include "people/person.hpp"
#include "review/judge/grade.hpp"
#include "review/judge/judge.hpp"
#include "review/judge/situations.hpp"

namespace longbar {

namespace {

CareEvidence one_look(const GameRecord& record, std::span<const Situation> situations, const Skill& skill,
                      const Player& glance, Executor& executor) {
    constexpr std::size_t kTurnsEach = 100;
    std::vector<CareEvidence> parts((situations.size() + kTurnsEach - 1) / kTurnsEach);
    executor.for_each(parts.size(), [&](std::size_t part) {
        const std::size_t end = std::min(situations.size(), (part + 1) * kTurnsEach);
        for (std::size_t turn = part * kTurnsEach; turn < end && !executor.stopping(); ++turn)
            parts[part].add(Aims(record.turns[turn], situations[turn], skill, glance), situations[turn]);
    });
    CareEvidence all;
    for (const CareEvidence& part : parts) all += part;
    return all;
}

}  // namespace

// The best way to stack depends on how often one slips, and on how long the game is to be. Neither is a fault of
// judgement, so the moves are rated for each way, and the one that explains them best counts.
CareEvidence care_evidence(const GameRecord& record, ReviewRules limits, const Player& judge, Executor& executor) {
    limits.rules.goal.reset();
    std::vector<Situation> situations = situations_to_judge(record, limits.rules);
    situations.resize(moves_in_earnest(record.turns));
    const auto look = [&](double misdrops, std::int64_t max_lines) {
        std::vector<Situation> seen = situations;
        for (Situation& situation : seen) {
            situation.rules.limits.misdrops = misdrops;
            if (situation.lines < max_lines) situation.rules.max_lines = std::min(situation.rules.max_lines, max_lines);
        }
        return one_look(record, seen, limits.skill, at_a_glance(judge), executor);
    };
    if (limits.misdrops_from == LimitSource::Record) return look(limits.rules.limits.misdrops, kNoLineCap);

    constexpr std::int64_t kLinesToLevel39 = 330;
    constexpr int kLeastRateForLevel29 = 14;
    std::vector looks{look(0, kNoLineCap)};
    const Care care = looks.front().care();
    const double wary = std::min(care.misdrops + care.judgement / 4, kWariest);
    looks.push_back(look(wary, kNoLineCap));
    const InputLimits& hands = limits.rules.limits;
    if (!hands.das && hands.tap_hz >= kLeastRateForLevel29) looks.push_back(look(wary, kLinesToLevel39));
    return *std::ranges::max_element(looks, {}, &CareEvidence::log_likelihood);
}

std::optional<Care> care_shown(const CareEvidence& evidence) {
    const Care care = evidence.care();
    if (care.moves == 0) return std::nullopt;
    return Care{rounded(care.judgement), rounded(care.top_speed_judgement), rounded(care.misdrops), care.moves};
}

void settle_misdrops(ReviewRules& limits, const CareEvidence& own, const CareEvidence& others) {
    limits.care = care_shown(own);
    if (!limits.care || limits.misdrops_from != LimitSource::Paths) return;
    const CareEvidence all = pooled(own, others);
    // A program may never slip, so its slips need proof. Uneven taps are a person's, and every person slips.
    constexpr double kUneven = 0.05;
    const bool person = limits.rhythm.spread_hz > kUneven * limits.rules.limits.tap_hz;
    limits.rules.limits.misdrops = person || all.shows_misdrops() ? std::round(1000 * all.care().misdrops) / 1000 : 0;
}

bool can_tell_care(const Player& judge, const Rules& rules) {
    return judge.rates_in_points() && rules.set == RuleSet::Nes;
}

}  // namespace longbar
