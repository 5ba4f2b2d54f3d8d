#include "review/judge/acquaintance.hpp"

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

// Someone who slips is right to stack lower. So a second look rates the moves for the misdrops that the first one
// found.
CareEvidence care_evidence(const GameRecord& record, ReviewRules limits, const Player& judge, Executor& executor) {
    limits.rules.goal.reset();
    std::vector<Situation> situations = situations_to_judge(record, limits.rules);
    situations.resize(moves_in_earnest(record.turns));
    const auto look = [&](double misdrops) {
        for (Situation& situation : situations) situation.rules.limits.misdrops = misdrops;
        return one_look(record, situations, limits.skill, at_a_glance(judge), executor);
    };
    if (limits.misdrops_from == LimitSource::Record) return look(limits.rules.limits.misdrops);
    const CareEvidence first = look(0);
    const Care care = first.care();
    constexpr double kWariest = 0.04;
    constexpr double kFlawless = 0.002;
    return care.judgement < kFlawless && !first.shows_misdrops()
               ? first
               : look(std::min(care.misdrops + care.judgement / 2, kWariest));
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
    limits.rules.limits.misdrops = all.shows_misdrops() ? std::round(1000 * all.care().misdrops) / 1000 : 0;
}

bool can_tell_care(const Player& judge, const Rules& rules) {
    return judge.rates_in_points() && rules.set == RuleSet::Nes;
}

}  // namespace longbar
