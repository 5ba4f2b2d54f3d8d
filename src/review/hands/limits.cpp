#include "review/hands/limits.hpp"

#include <algorithm>

#include "arena/recorded_moves.hpp"
#include "core/text.hpp"
#include "review/hands/hands.hpp"

namespace longbar {

namespace {

// A few odd moves, and any that no rate reaches, say nothing about the player's hands.
int slowest_rate_that_reaches(const GameRecord& record, const Rules& rules) {
    constexpr std::size_t kTurnsPerOddMove = 200;
    std::vector<int> needed;
    for (const Turn& turn : record.turns) {
        Situation situation = situation_of(turn, rules);
        if (approach_of(situation, turn.placement).way == Approach::Way::Trick) continue;
        for (int tap_hz = kSlowestHumanTapRate; tap_hz <= rules.timing().max_tap_hz(); ++tap_hz) {
            situation.rules.limits = {.tap_hz = tap_hz};
            if (!move_to(situation, turn.placement)) continue;
            needed.push_back(tap_hz);
            break;
        }
    }
    std::ranges::sort(needed, std::greater{});
    const std::size_t odd = 1 + needed.size() / kTurnsPerOddMove;
    return odd < needed.size() ? needed[odd] : kSlowestHumanTapRate;
}

}  // namespace

std::string_view name_of(LimitSource source) {
    return std::array<std::string_view, 4>{"flags", "record", "default", "paths"}[static_cast<int>(source)];
}

Rules base_rules(const GameRecord& record) {
    if (record.rules) return *record.rules;
    Rules rules = in_region({}, record.region());
    const auto with_level = std::ranges::find_if(record.turns, [](const Turn& turn) { return turn.level.has_value(); });
    if (with_level != record.turns.end()) rules.start_level = *with_level->level;
    if (std::ranges::any_of(record.turns, [&](const Turn& turn) { return turn.lines >= rules.max_lines; })) {
        rules.max_lines = kNoLineCap;
    }
    return rules;
}

std::optional<Ability> ReviewRules::ability() const {
    if (!care) return std::nullopt;
    Ability ability{rules.limits, rules.region, care->judgement, care->moves, is_guess()};
    ability.hands.misdrops = care->misdrops;
    return ability;
}

ReviewRules settle_limits(const GameRecord& record, const Rules& rules, Given given, const Likelihoods& shifting) {
    const bool recorded = record.rules && record.rules->set == rules.set;
    const auto source = [&](bool by_flag) {
        return by_flag ? LimitSource::Flags : recorded ? LimitSource::Record : LimitSource::Default;
    };
    ReviewRules settled{rules, source(given.taps), source(given.reaction), {}, source(given.misdrops)};
    if (rules.set != RuleSet::Nes) return settled;

    const Timing& timing = rules.timing();
    InputLimits& limits = settled.rules.limits;
    const bool seen = !shifting.logs.empty();
    if (!recorded) {
        const InputLimits hands = seen ? shifting_in(shifting) : InputLimits{};
        if (!rules.killscreen) settled.rules.killscreen = killscreen_in(record, timing);
        if (!given.taps && seen) {
            settled.taps_from = LimitSource::Paths;
            limits.das = hands.das;
            limits.tap_hz = std::min(hands.tap_hz, timing.max_tap_hz());
            limits.quick_tap = limits.quick_tap || (hands.das && shows_quick_taps(record, timing));
            if (!hands.das) settled.skill.delay_frames = delay_in(record, timing).value_or(0);
        } else if (!given.taps) {
            limits.tap_hz = slowest_rate_that_reaches(record, settled.rules);
        }
        if (!given.reaction) {
            const std::optional<int> reaction = seen ? reaction_in(record, hands, timing) : std::nullopt;
            limits.reaction_frames = reaction.value_or(kHumanReactionFrames);
            if (reaction) settled.reaction_from = LimitSource::Paths;
        }
        if (!given.misdrops && seen) settled.misdrops_from = LimitSource::Paths;
        settled.skill.tuck_frames = tuck_frames_shown(record.turns, settled.rules);
    }
    if (seen) settled.rhythm = rhythm_of(record, shifting_in(shifting), timing);
    return settled;
}

ReviewRules settle_limits(const GameRecord& record, const Rules& rules, Given given) {
    return settle_limits(record, rules, given, shifting_evidence(record, rules.timing()));
}

std::string describe(const ReviewRules& settled) {
    const Rules& rules = settled.rules;
    if (rules.set != RuleSet::Nes) return fmt::format("{} rules: any straight drop", name_of(rules.set));
    const auto why = [](LimitSource source, std::string_view by_default) {
        return std::array<std::string_view, 4>{"as asked", "from the record", by_default,
                                               "from the pieces' paths"}[static_cast<int>(source)];
    };
    const InputLimits& limits = rules.limits;
    std::string text = fmt::format("{} ({}), reaction {} ({})", describe_taps(limits),
                                   why(settled.taps_from, "a guess: enough for the player's own moves"),
                                   counted(limits.reaction_frames, "frame"), why(settled.reaction_from, "the default"));
    if (rules.region == Region::Pal) text = "PAL, " + text;
    if (limits.misdrops > 0)
        text += fmt::format(", {:g}% misdrops ({})", 100 * limits.misdrops, why(settled.misdrops_from, "the default"));
    if (rules.goal) text += ", goal " + with_commas(*rules.goal);
    if (!rules.preview) text += ", no preview";
    if (rules.killscreen) text += fmt::format(", double speed from level {}", *rules.killscreen);
    return text;
}

std::map<std::string, std::string, std::less<>> fields_of(const ReviewRules& settled) {
    const Rules& rules = settled.rules;
    std::map<std::string, std::string, std::less<>> fields{
        {"rules", std::string(name_of(rules.set))},
        {"level", std::to_string(rules.start_level)},
        {"taps", taps_name(rules.limits)},
        {"reaction", std::to_string(rules.limits.reaction_frames)},
        {"tucks", std::to_string(settled.skill.tuck_frames)},
        {"delay", std::to_string(settled.skill.delay_frames)},
        {"max-lines", std::to_string(rules.max_lines == kNoLineCap ? 0 : rules.max_lines)}};
    if (rules.region != Region::Ntsc) fields["region"] = name_of(rules.region);
    if (rules.limits.misdrops > 0) fields["misdrops"] = fmt::format("{}", rules.limits.misdrops);
    if (rules.goal) fields["goal"] = std::to_string(*rules.goal);
    if (rules.killscreen) fields["killscreen"] = std::to_string(*rules.killscreen);
    if (rules.height != kRows) fields["height"] = std::to_string(rules.height);
    if (!rules.preview) fields["no-preview"] = "true";
    if (rules.limits.quick_tap) fields["quick-tap"] = "true";
    if (rules.limits.plain_moves) fields["plain-moves"] = "true";
    return fields;
}

}  // namespace longbar
