#include "review/limits.hpp"

#include <algorithm>

#include "arena/recorded_moves.hpp"

namespace longbar {

namespace {

int slowest_rate_that_reaches(const GameRecord& record, const Rules& rules) {
    const auto reaches = [&](const Turn& turn, int tap_hz) {
        Situation situation = situation_of(turn, rules);
        situation.rules.limits = {.tap_hz = tap_hz};
        return move_to(situation, turn.placement).has_value();
    };
    // A move that no rate reaches says nothing about the player's hands.
    for (int tap_hz = kSlowestHumanTapRate; tap_hz < kMaxTapRate; ++tap_hz) {
        const auto fits = [&](const Turn& turn) { return reaches(turn, tap_hz) || !reaches(turn, kMaxTapRate); };
        if (std::ranges::all_of(record.turns, fits)) return tap_hz;
    }
    return kMaxTapRate;
}

}  // namespace

std::string_view name_of(LimitSource source) {
    return std::array<std::string_view, 3>{"flags", "record", "default"}[static_cast<int>(source)];
}

Rules base_rules(const GameRecord& record) {
    if (record.rules) return *record.rules;
    Rules rules;
    const auto with_level = std::ranges::find_if(record.turns, [](const Turn& turn) { return turn.level.has_value(); });
    if (with_level != record.turns.end()) rules.start_level = *with_level->level;
    if (std::ranges::any_of(record.turns, [&](const Turn& turn) { return turn.lines >= rules.max_lines; })) {
        rules.max_lines = kNoLineCap;
    }
    return rules;
}

ReviewRules settle_limits(const GameRecord& record, const Rules& rules, bool taps_given, bool reaction_given) {
    const bool recorded = record.rules && record.rules->set == rules.set;
    const LimitSource fallback = recorded ? LimitSource::Record : LimitSource::Default;
    ReviewRules settled{rules, taps_given ? LimitSource::Flags : fallback,
                        reaction_given ? LimitSource::Flags : fallback};
    if (rules.set != RuleSet::Nes || recorded) return settled;
    if (!taps_given) settled.rules.limits.tap_hz = slowest_rate_that_reaches(record, rules);
    if (!reaction_given) settled.rules.limits.reaction_frames = kHumanReactionFrames;
    return settled;
}

std::string describe(const ReviewRules& settled) {
    const Rules& rules = settled.rules;
    if (rules.set != RuleSet::Nes) return fmt::format("{} rules: any straight drop", name_of(rules.set));
    const auto why = [](LimitSource source, std::string_view by_default) {
        return std::array<std::string_view, 3>{"as asked", "from the record", by_default}[static_cast<int>(source)];
    };
    return fmt::format("{} ({}), reaction {} frames ({}){}",
                       rules.limits.das ? "DAS" : fmt::format("{} Hz", rules.limits.tap_hz),
                       why(settled.taps_from, "enough for the player's own moves"), rules.limits.reaction_frames,
                       why(settled.reaction_from, "the default"), rules.preview ? "" : ", no preview");
}

}  // namespace longbar
