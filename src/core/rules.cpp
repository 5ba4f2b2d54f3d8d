#include "core/rules.hpp"

#include "core/range.hpp"
#include "core/text.hpp"

namespace longbar {

Rules default_rules(RuleSet set) {
    switch (set) {
        case RuleSet::Free: return {.set = set, .start_level = 0};
        case RuleSet::Research: return {.set = set, .start_level = 0, .preview = false, .max_lines = kNoLineCap};
        case RuleSet::Nes: break;
    }
    return {};
}

Status validate(const Rules& rules) {
    LONGBAR_CHECK(check_range("the level", rules.start_level, {0, kMaxLevel}));
    LONGBAR_CHECK(check_range("the tap rate", rules.limits.tap_hz, {1, kMaxTapRate}));
    LONGBAR_CHECK(check_range("the reaction time", rules.limits.reaction_frames, {0, kMaxReactionFrames}));
    LONGBAR_CHECK(check_range("the height", rules.height, {kMinHeight, kRows}));
    if (rules.killscreen) LONGBAR_CHECK(check_range("the killscreen level", *rules.killscreen, {0, kMaxLevel}));
    if (!(rules.limits.misdrops >= 0 && rules.limits.misdrops <= 1))
        return fail("the share of misdrops is {}; expected 0 to 1, such as 0.02 for 2%", rules.limits.misdrops);
    if (rules.limits.misdrops > 0 && rules.set != RuleSet::Nes) return fail("--misdrops needs nes rules");
    if (rules.goal) LONGBAR_CHECK(check_range("the goal", static_cast<double>(*rules.goal), {1, kMaxScore}));
    if (rules.goal && rules.set == RuleSet::Research) return fail("--goal needs nes or free rules");
    if (!rules.limits.das && rules.limits.tap_hz > rules.timing().max_tap_hz()) {
        return fail("the tap rate is {}; PAL allows at most {}", rules.limits.tap_hz, rules.timing().max_tap_hz());
    }
    if (rules.limits.das_only && !rules.limits.das) return fail("the DAS-only rule needs a hand that holds keys");
    if (rules.limits.quick_tap && !rules.limits.das) return fail("--quick-tap needs --taps das");
    if (rules.limits.plain_moves && rules.limits.das)
        return fail("--plain-moves is for tapping; expected a rate, not das");
    if (rules.max_lines < 1) return fail("the line cap is {}; expected 1 or more", rules.max_lines);
    if (rules.height != kRows && rules.set != RuleSet::Research) {
        return fail("a height of {} needs research rules; {} rules have 20 rows", rules.height, name_of(rules.set));
    }
    if (rules.preview && rules.set == RuleSet::Research) return fail("research rules have no preview");
    return {};
}

std::string_view name_of(RuleSet set) {
    return std::array<std::string_view, 3>{"nes", "free", "research"}[static_cast<int>(set)];
}

Result<RuleSet> parse_rule_set(std::string_view name) {
    for (const RuleSet set : {RuleSet::Nes, RuleSet::Free, RuleSet::Research}) {
        if (lower_case(name) == name_of(set)) return set;
    }
    return fail("unknown rules {}; expected nes, free or research", in_quotes(name));
}

std::string_view name_of(Region region) { return region == Region::Pal ? "pal" : "ntsc"; }

Result<Region> parse_region(std::string_view name) {
    for (const Region region : kRegions) {
        if (lower_case(name) == name_of(region)) return region;
    }
    return fail("unknown region {}; expected ntsc or pal", in_quotes(name));
}

Rules in_region(Rules rules, Region region) {
    const int fastest = timing_of(region).max_tap_hz();
    int& tap_hz = rules.limits.tap_hz;
    if (!rules.limits.das) tap_hz = tap_hz == rules.timing().max_tap_hz() ? fastest : std::min(tap_hz, fastest);
    rules.region = region;
    return rules;
}

std::string describe_taps(const InputLimits& limits) {
    if (!limits.das) return fmt::format("{} Hz", limits.tap_hz);
    return limits.das_only ? "DAS-only rule" : limits.quick_tap ? "DAS with quick taps" : "DAS";
}

std::string taps_name(const InputLimits& limits) {
    return limits.das_only ? "das-only" : limits.das ? "das" : std::to_string(limits.tap_hz);
}

Result<InputLimits> with_taps(InputLimits limits, std::string_view taps) {
    limits.das_only = lower_case(taps) == "das-only";
    limits.das = limits.das_only || lower_case(taps) == "das";
    limits.quick_tap = limits.quick_tap && limits.das;
    limits.plain_moves = limits.plain_moves && !limits.das;
    const auto rate = limits.das ? kMaxTapRate : parse_integer(taps);
    if (!rate || *rate < 1 || *rate > kMaxTapRate) {
        return fail("the tap rate is {}; expected a whole number from 1 to {}, das or das-only", in_quotes(taps),
                    kMaxTapRate);
    }
    limits.tap_hz = static_cast<int>(*rate);
    return limits;
}

std::string describe(const Rules& rules) {
    std::string text = fmt::format("{} rules", name_of(rules.set));
    if (rules.set == RuleSet::Research) {
        text += fmt::format(", {}x{}", kColumns, rules.height);
    } else {
        text += fmt::format(", level {}", rules.start_level);
    }
    if (rules.set == RuleSet::Nes) {
        if (rules.region == Region::Pal) text += ", PAL";
        text += ", " + describe_taps(rules.limits);
        if (rules.limits.plain_moves) text += ", plain moves";
        text += fmt::format(", reaction {}", rules.limits.reaction_frames);
        if (rules.limits.misdrops > 0) text += fmt::format(", {:g}% misdrops", 100 * rules.limits.misdrops);
        if (rules.killscreen) text += fmt::format(", killscreen {}", *rules.killscreen);
    }
    if (!rules.preview && rules.set != RuleSet::Research) text += ", no preview";
    if (rules.max_lines != kNoLineCap) text += ", up to " + counted(rules.max_lines, "line");
    if (rules.goal) text += ", goal " + with_commas(*rules.goal);
    return text;
}

std::string flags_of(const Rules& rules) {
    std::string flags = fmt::format("--rules {} --level {}", name_of(rules.set), rules.start_level);
    if (rules.set == RuleSet::Nes) {
        flags += fmt::format(" --taps {} --reaction {}", taps_name(rules.limits), rules.limits.reaction_frames);
    }
    if (rules.region != Region::Ntsc) flags += fmt::format(" --region {}", name_of(rules.region));
    if (rules.limits.misdrops > 0) flags += fmt::format(" --misdrops {}", rules.limits.misdrops);
    if (rules.goal) flags += fmt::format(" --goal {}", *rules.goal);
    if (rules.limits.quick_tap) flags += " --quick-tap";
    if (rules.limits.plain_moves) flags += " --plain-moves";
    if (!rules.preview) flags += " --no-preview";
    if (rules.height != kRows) flags += fmt::format(" --height {}", rules.height);
    if (rules.killscreen) flags += fmt::format(" --killscreen {}", *rules.killscreen);
    return flags + fmt::format(" --max-lines {}", rules.max_lines == kNoLineCap ? 0 : rules.max_lines);
}

}  // namespace longbar
