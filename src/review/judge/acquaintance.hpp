#pragma once

#include "core/executor.hpp"
#include "review/hands/limits.hpp"

namespace longbar {

// What a person's games have shown so far. One game says little, so those that agree are pooled.
struct Acquaintance {
    Likelihoods shifting;
    CareEvidence care;
};

// A game's evidence with the others', unless they seem to be of someone else.
template <class Some>
Some pooled(Some own, const Some& others) {
    if (own.agrees_with(others)) own += others;
    return own;
}

// Looks at every move of a game with the judge's glance.
CareEvidence care_evidence(const GameRecord& record, ReviewRules limits, const Player& judge, Executor& executor);

// As a review stores it; nothing if no move was looked at.
std::optional<Care> care_shown(const CareEvidence& evidence);

// Notes the game's own care, and takes the misdrops to judge with from the pooled evidence, if no one else gave them.
void settle_misdrops(ReviewRules& limits, const CareEvidence& own, const CareEvidence& others);

// Only a judge that rates in points, under the NES's rules, can tell care.
bool can_tell_care(const Player& judge, const Rules& rules);

}  // namespace longbar
