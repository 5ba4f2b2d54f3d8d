#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "review/hands/skill.hpp"

namespace longbar {

inline constexpr int kHumanReactionFrames = 18;
inline constexpr int kSlowestHumanTapRate = 10;  // what holding a direction gives

enum class LimitSource : std::uint8_t { Flags, Record, Default, Paths };

inline constexpr std::array kLimitSources{LimitSource::Flags, LimitSource::Record, LimitSource::Default,
                                          LimitSource::Paths};

std::string_view name_of(LimitSource source);

// The rules that a game is judged under, and where its input limits come from.
struct ReviewRules {
    Rules rules;
    LimitSource taps_from = LimitSource::Default;
    LimitSource reaction_from = LimitSource::Default;
    Skill skill;

    bool is_guess() const { return rules.set == RuleSet::Nes && taps_from == LimitSource::Default; }
};

// The record's own rules, or else those of a person at a NES. The user's choices are laid over these.
Rules base_rules(const GameRecord& record);

// Fills in the limits that neither the user nor the record gave: from the pieces' paths, or else by a guess.
ReviewRules settle_limits(const GameRecord& record, const Rules& rules, bool taps_given, bool reaction_given);

// For people: "12 Hz (from the pieces' paths), reaction 18 frames (the default)".
std::string describe(const ReviewRules& settled);

// The flags that ask for the same, by their names without the dashes.
std::map<std::string, std::string, std::less<>> fields_of(const ReviewRules& settled);

}  // namespace longbar
