#include "api/game_settings.hpp"

namespace longbar::api {

Flags GameSettings::flags() {
    const bool capped = defaults.max_lines != kNoLineCap;
    return {
        names_player({"--player", &players,
                      fmt::format("A shipped player's name, a weights or model file, or exec:COMMAND. By default {}",
                                  default_player.empty() ? "champion, or dt20 under research rules" : default_player)}),
        {"--rules", &rule_set, "nes, free (no gravity) or research (the one-piece benchmark)"},
        {"--level", &level, "Start level; 18 under nes rules and 0 under free", Range{0, kMaxLevel}},
        {"--region", &region, "ntsc, the default, or pal for the European console's timing"},
        {"--taps", &taps,
         "Taps a second, up to 30 or on PAL 25 (the default); das to move by holding; or das-only to add the taps that "
         "DAS tournaments allow"},
        {"--misdrops", &misdrops, "The share of pieces that slip, such as 0.02; the player knows that they will",
         kShareRange},
        {"--goal", &goal, "Play for the chance of reaching this score, in place of a high mean", Range{1, kMaxScore}},
        {"--reaction", &reaction, "Frames after a spawn before the next piece is seen; 0 by default",
         Range{0, kMaxReactionFrames}},
        {"--quick-tap", &quick_tap, "With --taps das, a held shift may end in one quick tap, which costs the charge"},
        {"--plain-moves", &plain_moves,
         "Only moves that BetaTetris allows too: two runs of taps, and one tuck or spin"},
        {"--no-preview", &no_preview, "Hide the next piece"},
        {"--max-lines", &max_lines,
         capped ? "End at this many lines; 1490, or no cap under research rules; 0 is no cap"
                : "End at this many lines; no cap by default",
         Range{0, kMaxCount}},
        {"--height", &height, "Rows of the board under research rules; 20 by default", Range{kMinHeight, kRows}},
        {"--killscreen", &killscreen, "The level from which pieces fall two rows a frame; tournaments use 39",
         Range{0, kMaxLevel}},
        {"--search", &search.search_nodes, "Search further, or rate so many boards for one move: stronger and slower",
         kSearchRange, &search.search_further},
        seed_flag(seed),
    };
}

Result<Rules> GameSettings::rules_over(const Rules& base) const {
    LONGBAR_TRY(set, rule_set.empty() ? Result<RuleSet>(base.set) : parse_rule_set(rule_set));
    Rules rules = set == base.set ? base : default_rules(set);
    if (!region.empty()) {
        LONGBAR_TRY(console, parse_region(region));
        rules = in_region(rules, console);
    }
    if (!taps.empty()) {
        LONGBAR_TRY(limits, with_taps(rules.limits, taps));
        rules.limits = limits;
    }
    rules.start_level = level.value_or(rules.start_level);
    rules.limits.reaction_frames = reaction.value_or(rules.limits.reaction_frames);
    rules.limits.quick_tap = rules.limits.quick_tap || quick_tap;
    rules.limits.plain_moves = rules.limits.plain_moves || plain_moves;
    rules.preview = rules.preview && !no_preview;
    rules.max_lines = max_lines == 0 ? kNoLineCap : max_lines.value_or(rules.max_lines);
    rules.height = height.value_or(rules.height);
    rules.limits.misdrops = misdrops.value_or(rules.limits.misdrops);
    if (goal) rules.goal = goal;
    if (killscreen) rules.killscreen = killscreen;
    LONGBAR_CHECK(validate(rules));
    return rules;
}

}  // namespace longbar::api
