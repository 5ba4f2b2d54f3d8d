#include "review/explain/diagnosis.hpp"

#include <algorithm>

#include "arena/recorded_moves.hpp"
#include "review/explain/contrast.hpp"
#include "review/explain/facts.hpp"
#include "review/explain/wording.hpp"
#include "review/judge/judge.hpp"

namespace longbar {

namespace {

constexpr std::size_t kAlternatives = 3;

// The chances of a miss from which it is called one, and below which even no path is needed to rule it out.
constexpr double kLikelyMiss = 0.3;
constexpr double kUnlikelyMiss = 0.05;
constexpr double kLeastMisdrops = 0.01;  // of anyone, for a move that is already known to be bad

Habit habit_of(Misdrop misdrop) {
    switch (misdrop) {
        case Misdrop::Hung:
        case Misdrop::Short: return Habit::FallsShort;
        case Misdrop::Late:
        case Misdrop::TurnedBack: return Habit::StartsLate;
        case Misdrop::LostCharge: return Habit::LostCharge;
        case Misdrop::Long: return Habit::WrongColumn;
        case Misdrop::WrongTurn: return Habit::WrongTurn;
        default: return Habit::MissedTuck;
    }
}

Habit habit_of(const Contrast& contrast) {
    using enum Fact::Kind;
    const auto is = [](const std::optional<Fact>& fact, Fact::Kind kind) { return fact && fact->kind == kind; };
    const Habit by_merit = is(contrast.drawback, Burns) || is(contrast.merit, Skims) ? Habit::LateBurn
                           : is(contrast.merit, Raises)                              ? Habit::LowLeft
                                                                                     : Habit::RoughSurface;
    if (!contrast.fault || contrast.fault->after) return by_merit;
    switch (contrast.fault->kind) {
        case NoTetris: return Habit::MissedTetris;
        case Burns: return Habit::NeedlessBurn;
        case CoversWell:
        case PlugsWell: return Habit::BlockedWell;
        case Hole:
        case Overhang: return Habit::Holes;
        case StaysCovered:
        case Buries:
        case NextCannotDig: return Habit::SlowDig;
        case BarGap: return Habit::Dependency;
        case NotReady:
        case FarFromReady:
        case NextHasNoTetris:
        case NextIsNotReady: return Habit::NotReady;
        case Height: return Habit::LateBurn;
        case Tower:
        case Spike:
        case NextHasNoRoom: return Habit::HighStack;
        case LowLeft: return Habit::LowLeft;
        default: return by_merit;
    }
}

class Examination {
public:
    Examination(const Appraisal& appraisal, const Turn& turn, Move played, double weight)
        : appraisal_(appraisal),
          situation_(appraisal.situation()),
          turn_(turn),
          move_(played),
          weight_(weight),
          blind_(appraisal.cost_without_next(played)),
          played_(prospect_of(played)),
          better_(prospect_of(*appraisal.advised())) {
        result_.loss_without_next = blind_.loss;
        result_.follow_up = better_.follow_up;
        result_.played_follow_up = played_.follow_up;
        for (const auto& [rated, cost] : appraisal.good_moves(kAlternatives)) {
            result_.alternatives.push_back({rated.move.placement, cost.loss});
        }
    }

    Diagnosis diagnosis(const Care& care) && {
        const std::optional<Aims::Miss> miss =
            Aims(turn_, situation_, appraisal_.skill(), at_a_glance(appraisal_.judge()))
                .miss(care.judgement_in(situation_),
                      std::clamp(std::max(care.misdrops, situation_.rules.limits.misdrops), kLeastMisdrops, 0.5));
        const double chance = miss ? miss->chance : 0;
        if (chance >= kLikelyMiss) {
            blame_hands(*miss);
        } else {
            blame_choice();
            if (!turn_.path.empty() || chance < kUnlikelyMiss) result_.cause = Cause::Choice;
        }
        const std::optional<Fact>& lead = result_.contrast.fault ? result_.contrast.fault : result_.contrast.merit;
        result_.highlight = lead && lead->cells != Board{} ? lead->cells : facts::cells_of(move_.placement);
        return std::move(result_);
    }

private:
    Prospect prospect_of(Move move) const {
        Prospect prospect{move.placement, Landing{situation_.board}.then(move.placement)};
        for (const Move next : appraisal_.next_moves(move)) prospect.next_moves.push_back(next.placement);
        prospect.follow_up = appraisal_.follow_up(move);
        return prospect;
    }

    void blame_hands(const Aims::Miss& miss) {
        const Misdrop misdrop = misdrop_of(turn_, situation_, appraisal_.skill(), miss);
        result_.habit = habit_of(misdrop);
        // Without a path, only a near miss of the best place is worth a word.
        if (turn_.path.empty() && miss.meant != better_.placement) return compare_with_best(false);
        const Prospect meant =
            miss.meant == better_.placement
                ? better_
                : prospect_of(move_to(situation_, miss.meant).value_or(Move{miss.meant, move_.das_charge}));
        const std::optional<Fact> harm = harm_of(situation_, played_, meant);
        result_.contrast = {harm};
        if (turn_.path.empty()) {
            result_.reason = reason_for_near_miss(situation_.board, move_.placement, miss.meant, harm);
            return;
        }
        result_.cause = Cause::Hands;
        result_.meant = miss.meant;
        result_.reason = reason_for_misdrop(situation_.board, move_.placement, miss.meant, misdrop, harm);
    }

    void blame_choice() {
        if (spends_charge()) {
            result_.habit = Habit::LostCharge;
            result_.reason = reason_for_spent_charge(situation_.board, move_.placement, better_.placement);
            return;
        }
        const bool for_next = situation_.next && !blind_.is_flagged() && blind_.weight <= weight_ / 2;
        compare_with_best(for_next);
        result_.habit = for_next ? Habit::IgnoresNext : habit_of(result_.contrast);
    }

    void compare_with_best(bool for_next) {
        result_.contrast = contrast_of(situation_, played_, better_, for_next);
        result_.reason = reason_for_choice(situation_.board, move_.placement, better_.placement, result_.contrast);
    }

    // The place itself is not much worse.
    bool spends_charge() const {
        const int enough = situation_.rules.timing().repeat_charge;
        const std::uint8_t kept = appraisal_.advised()->das_charge;
        return situation_.rules.limits.das && move_.das_charge < enough && kept >= enough &&
               appraisal_.cost({move_.placement, kept}).weight <= weight_ / 2;
    }

    const Appraisal& appraisal_;
    const Situation& situation_;
    const Turn& turn_;
    Move move_;
    double weight_;
    Cost blind_;
    Prospect played_;
    Prospect better_;
    Diagnosis result_;
};

}  // namespace

Diagnosis diagnose(const Appraisal& appraisal, const Turn& turn, Move played, double weight, const Care& care) {
    return Examination(appraisal, turn, played, weight).diagnosis(care);
}

}  // namespace longbar
