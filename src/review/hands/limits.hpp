#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "people/strength.hpp"
#include "review/hands/care.hpp"
#include "review/hands/shifting.hpp"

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
    LimitSource misdrops_from = LimitSource::Default;
    Rhythm rhythm;
    std::optional<Care> care;  // of this game alone

    std::optional<Ability> ability() const;

    bool is_guess() const { return rules.set == RuleSet::Nes && taps_from == LimitSource::Default; }
};

// The record's own rules, or else those of a person at a NES. The user's choices are laid over these.
Rules base_rules(const GameRecord& record);

// Which limits the user chose.
struct Given {
    bool taps = false;
    bool reaction = false;
    bool misdrops = false;
};

// Fills in the limits that neither the user nor the record gave: from the pieces' paths, or else by a guess. `shifting`
// is the evidence of those paths, and perhaps of the player's other games. The misdrops are left to settle_misdrops.
ReviewRules settle_limits(const GameRecord& record, const Rules& rules, Given given, const Likelihoods& shifting);
ReviewRules settle_limits(const GameRecord& record, const Rules& rules, Given given = {});

// For people: "12 Hz (from the pieces' paths), reaction 18 frames (the default)".
std::string describe(const ReviewRules& settled);

// The flags that ask for the same, by their names without the dashes.
std::map<std::string, std::string, std::less<>> fields_of(const ReviewRules& settled);

}  // namespace longbar
