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

std::string taps_name(const InputLimits& limits) { return limits.das ? "das" : std::to_string(limits.tap_hz); }

Result<InputLimits> with_taps(InputLimits limits, std::string_view taps) {
    limits.das = lower_case(taps) == "das";
    limits.quick_tap = limits.quick_tap && limits.das;
    limits.plain_moves = limits.plain_moves && !limits.das;
    const auto rate = limits.das ? kMaxTapRate : parse_integer(taps);
    if (!rate || *rate < 1 || *rate > kMaxTapRate) {
        return fail("the tap rate is {}; expected a whole number from 1 to {}, or das", in_quotes(taps), kMaxTapRate);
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
        text += rules.limits.das ? ", DAS" : fmt::format(", {} Hz", rules.limits.tap_hz);
        if (rules.limits.quick_tap) text += " with quick taps";
        if (rules.limits.plain_moves) text += ", plain moves";
        text += fmt::format(", reaction {}", rules.limits.reaction_frames);
        if (rules.killscreen) text += fmt::format(", killscreen {}", *rules.killscreen);
    }
    if (!rules.preview && rules.set != RuleSet::Research) text += ", no preview";
    if (rules.max_lines != kNoLineCap) text += ", up to " + counted(rules.max_lines, "line");
    return text;
}

std::string flags_of(const Rules& rules) {
    std::string flags = fmt::format("--rules {} --level {}", name_of(rules.set), rules.start_level);
    if (rules.set == RuleSet::Nes) {
        flags += fmt::format(" --taps {} --reaction {}", taps_name(rules.limits), rules.limits.reaction_frames);
    }
    if (rules.limits.quick_tap) flags += " --quick-tap";
    if (rules.limits.plain_moves) flags += " --plain-moves";
    if (!rules.preview) flags += " --no-preview";
    if (rules.height != kRows) flags += fmt::format(" --height {}", rules.height);
    if (rules.killscreen) flags += fmt::format(" --killscreen {}", *rules.killscreen);
    return flags + fmt::format(" --max-lines {}", rules.max_lines == kNoLineCap ? 0 : rules.max_lines);
}

}  // namespace longbar
