#include "core/rule_settings.hpp"

#include <algorithm>
#include <span>

#include "core/range.hpp"
#include "core/text.hpp"

namespace longbar {

namespace {

bool under_any(RuleSet /*set*/) { return true; }
bool under_nes(RuleSet set) { return set == RuleSet::Nes; }
bool with_levels(RuleSet set) { return set != RuleSet::Research; }

// A .games file may also hold a cap below 1, which no flag can give.
bool has_line_cap(const Rules& rules) { return rules.max_lines > 0 && rules.max_lines != kNoLineCap; }

struct RuleSetting {
    std::string_view name;
    bool (*matters)(RuleSet set);
    std::string (*text)(const Rules& rules);
    Status (*read)(Rules& rules, std::string_view text);
};

std::string switch_text(bool on) { return on ? "true" : "false"; }

Status read_switch(bool& on, std::string_view text) {
    on = text == "true";
    return on || text == "false" ? Status() : fail("it is {}; expected true or false", in_quotes(text));
}

template <class Number>
Status read_count(Number& number, std::string_view text) {
    return parse_in_range("it", text, 0, std::numeric_limits<Number>::max()).map([&](std::int64_t value) {
        number = static_cast<Number>(value);
    });
}

Status read_share(double& share, std::string_view text) {
    const std::optional<double> number = parse_decimal(text);
    share = number.value_or(0);
    return number ? Status() : fail("it is {}; expected a number", in_quotes(text));
}

// Every member of Rules has a row.
constexpr auto kRuleSettings = std::to_array<RuleSetting>({
    {"level", with_levels, [](const Rules& rules) { return std::to_string(rules.start_level); },
     [](Rules& rules, std::string_view text) { return read_count(rules.start_level, text); }},
    {"taps", under_nes, [](const Rules& rules) { return taps_name(rules.limits); },
     [](Rules& rules, std::string_view text) {
         return with_taps(rules.limits, text).map([&](const InputLimits& limits) { rules.limits = limits; });
     }},
    {"reaction", under_nes, [](const Rules& rules) { return std::to_string(rules.limits.reaction_frames); },
     [](Rules& rules, std::string_view text) { return read_count(rules.limits.reaction_frames, text); }},
    {"quick-tap", under_nes, [](const Rules& rules) { return switch_text(rules.limits.quick_tap); },
     [](Rules& rules, std::string_view text) { return read_switch(rules.limits.quick_tap, text); }},
    {"plain-moves", under_nes, [](const Rules& rules) { return switch_text(rules.limits.plain_moves); },
     [](Rules& rules, std::string_view text) { return read_switch(rules.limits.plain_moves, text); }},
    {"no-preview", under_any, [](const Rules& rules) { return switch_text(!rules.preview); },
     [](Rules& rules, std::string_view text) {
         return read_switch(rules.preview, text).map([&] { rules.preview = !rules.preview; });
     }},
    {"max-lines", under_any,
     [](const Rules& rules) { return std::to_string(has_line_cap(rules) ? rules.max_lines : 0); },
     [](Rules& rules, std::string_view text) {
         return read_count(rules.max_lines, text).map([&] {
             if (rules.max_lines == 0) rules.max_lines = kNoLineCap;
         });
     }},
    {"height", under_any, [](const Rules& rules) { return std::to_string(rules.height); },
     [](Rules& rules, std::string_view text) { return read_count(rules.height, text); }},
    {"killscreen", under_nes,
     [](const Rules& rules) { return rules.killscreen ? std::to_string(*rules.killscreen) : ""; },
     [](Rules& rules, std::string_view text) { return read_count(rules.killscreen.emplace(), text); }},
    {"region", under_nes, [](const Rules& rules) { return std::string(name_of(rules.region)); },
     [](Rules& rules, std::string_view text) {
         return parse_region(text).map([&](Region region) { rules.region = region; });
     }},
    {"misdrops", under_nes, [](const Rules& rules) { return fmt::format("{}", rules.limits.misdrops); },
     [](Rules& rules, std::string_view text) { return read_share(rules.limits.misdrops, text); }},
    {"goal", with_levels, [](const Rules& rules) { return rules.goal ? std::to_string(*rules.goal) : ""; },
     [](Rules& rules, std::string_view text) { return read_count(rules.goal.emplace(), text); }},
});

}  // namespace

std::vector<std::pair<std::string_view, std::string>> settings_of(const Rules& rules) {
    const Rules usual = default_rules(rules.set);
    std::vector<std::pair<std::string_view, std::string>> settings{{"rules", std::string(name_of(rules.set))}};
    for (const RuleSetting& setting : kRuleSettings) {
        if (setting.matters(rules.set) && setting.text(rules) != setting.text(usual)) {
            settings.emplace_back(setting.name, setting.text(rules));
        }
    }
    return settings;
}

std::string format_rules(const Rules& rules) {
    std::string text;
    for (const auto& [name, value] : settings_of(rules)) {
        text += text.empty() ? value : fmt::format(" {}={}", name, value);
    }
    return text;
}

Result<Rules> parse_rules(std::string_view text) {
    const std::string lower = lower_case(text);
    const std::vector<std::string_view> words = split_words(lower);
    LONGBAR_TRY(set, parse_rule_set(words.empty() ? "" : words.front()));
    Rules rules = default_rules(set);
    for (const std::string_view word : std::span(words).subspan(1)) {
        const std::string_view name = word.substr(0, word.find('='));
        const auto* setting = std::ranges::find(kRuleSettings, name, &RuleSetting::name);
        if (setting == kRuleSettings.end() || name == word) {
            return fail("unknown setting {}; expected one such as level=19", in_quotes(word));
        }
        LONGBAR_CHECK(at(name, setting->read(rules, word.substr(name.size() + 1))));
    }
    LONGBAR_CHECK(validate(rules));
    return rules;
}

}  // namespace longbar
