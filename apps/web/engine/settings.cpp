#include "settings.hpp"

#include "core/notation.hpp"
#include "core/range.hpp"
#include "core/text.hpp"
#include "nes/console.hpp"

namespace longbar::web {

namespace {

constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();
constexpr std::int64_t kMaxEditorLines = 1'000'000;

}  // namespace

std::string_view Settings::text(const std::string& name) const {
    const auto field = fields_.find(name);
    return field == fields_.end() ? std::string_view() : trimmed(field->second);
}

Result<std::int64_t> Settings::number(const std::string& name, std::int64_t fallback, std::int64_t low,
                                      std::int64_t high) const {
    return text(name).empty() ? fallback : parse_in_range(name, text(name), low, high);
}

Result<std::uint64_t> Settings::seed() const { return number("seed", 1, 0, kLargest); }

Result<Rules> Settings::rules(const Rules& base) const {
    LONGBAR_TRY(set, text("rules").empty() ? Result<RuleSet>(base.set) : parse_rule_set(text("rules")));
    Rules rules = set == base.set ? base : default_rules(set);
    if (set != RuleSet::Research) {
        LONGBAR_TRY(level, number("level", rules.start_level, 0, kMaxLevel));
        rules.start_level = static_cast<int>(level);
    }
    if (set == RuleSet::Nes) {
        LONGBAR_TRY(limits, text("taps").empty() ? rules.limits : with_taps(rules.limits, text("taps")));
        LONGBAR_TRY(reaction, number("reaction", limits.reaction_frames, 0, kMaxReactionFrames));
        rules.limits = limits;
        rules.limits.reaction_frames = static_cast<int>(reaction);
    }
    LONGBAR_CHECK(validate(rules));
    return rules;
}

Result<Situation> Settings::situation() const {
    LONGBAR_TRY(chosen, rules());
    LONGBAR_TRY(board, at("The board", parse_board(text("board"))));
    LONGBAR_TRY(piece, parse_piece(text("piece")));
    LONGBAR_TRY(lines, number("lines", 0, 0, kMaxEditorLines));
    if (board.full_rows() != 0) {
        return fail("Row {} from the floor is full, and would have been cleared.", height_of(board.full_rows()));
    }
    Situation situation{board, piece, std::nullopt, chosen.start_level, lines, 0, chosen};
    if (situation.reached_line_cap()) situation.rules.max_lines = kNoLineCap;
    if (chosen.limits.das) situation.das_charge = kFullCharge;
    if (chosen.preview && !text("next").empty()) {
        LONGBAR_TRY(next, parse_piece(text("next")));
        situation.next = next;
    }
    return situation;
}

}  // namespace longbar::web
