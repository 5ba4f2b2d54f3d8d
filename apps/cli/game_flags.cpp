#include "game_flags.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/checksum.hpp"
#include "host/shipped_players.hpp"

namespace longbar::cli {

namespace {

std::string default_player(RuleSet set) { return set == RuleSet::Research ? "dt20" : "champion"; }

std::string player_help(std::string_view by_default) {
    return fmt::format("A weights or model file, or: {}. By default {}", fmt::join(shipped_player_names(), " "),
                       by_default);
}

}  // namespace

Flags GameFlags::flags() {
    return {
        {"--player", &players, player_help("champion, or dt20 under research rules")},
        {"--rules", &rule_set, "nes, free (no gravity) or research (the one-piece benchmark)"},
        {"--level", &level, "Start level; 18 under nes rules and 0 under free", Range{0, kMaxLevel}},
        {"--taps", &taps, "Taps a second, up to 30 (the default), or das to move by holding"},
        {"--reaction", &reaction, "Frames after a spawn before the next piece is seen; 0 by default",
         Range{0, kMaxReactionFrames}},
        {"--no-preview", &no_preview, "Hide the next piece"},
        {"--max-lines", &max_lines, "End at this many lines; 1490, or no cap under research rules; 0 is no cap",
         Range{0, kMaxCount}},
        {"--height", &height, "Rows of the board under research rules; 20 by default", Range{kMinHeight, kRows}},
        {"--killscreen", &killscreen, "The level from which pieces fall two rows a frame; tournaments use 39",
         Range{0, kMaxLevel}},
        {"--search", &search, "Search further, or rate so many boards for one move: stronger and slower", kSearchRange,
         &search_alone},
        seed_flag(seed),
    };
}

Flags GameFlags::flags_for_emulators(std::string_view default_player) {
    Flags all = flags();
    std::ranges::find(all, "--player", &Flag::name)->help = player_help(default_player);
    std::ranges::find(all, "--max-lines", &Flag::name)->help = "End at this many lines; no cap by default";
    return all;
}

Result<Rules> GameFlags::rules(const Rules& base) const {
    LONGBAR_TRY(set, rule_set.empty() ? Result<RuleSet>(base.set) : parse_rule_set(rule_set));
    Rules rules = set == base.set ? base : default_rules(set);
    if (!taps.empty()) {
        LONGBAR_TRY(limits, with_taps(rules.limits, taps));
        rules.limits = limits;
    }
    rules.start_level = level.value_or(rules.start_level);
    rules.limits.reaction_frames = reaction.value_or(rules.limits.reaction_frames);
    rules.preview = rules.preview && !no_preview;
    rules.max_lines = max_lines == 0 ? kNoLineCap : max_lines.value_or(rules.max_lines);
    rules.height = height.value_or(rules.height);
    if (killscreen) rules.killscreen = killscreen;
    LONGBAR_CHECK(validate(rules));
    return rules;
}

Result<std::vector<NamedPlayer>> GameFlags::load_players(const Rules& rules) const {
    std::vector<NamedPlayer> loaded;
    for (const std::string& name : players.empty() ? std::vector{default_player(rules.set)} : players) {
        LONGBAR_TRY(bytes, read_player_file(name));
        LONGBAR_TRY(player, at(name, make_player(bytes, {search, search_alone})));
        loaded.push_back({name, std::move(player), checksum(bytes)});
    }
    return loaded;
}

Result<NamedPlayer> GameFlags::load_one_player(const Rules& rules) const {
    if (players.size() > 1) return fail("--player is given {} times; this command takes one", players.size());
    LONGBAR_TRY(loaded, load_players(rules));
    return std::move(loaded.front());
}

}  // namespace longbar::cli
