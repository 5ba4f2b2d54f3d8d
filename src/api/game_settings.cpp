#include "api/game_settings.hpp"

#include "core/checksum.hpp"

namespace longbar::api {

namespace {

std::string strongest_under(RuleSet set) { return set == RuleSet::Research ? "dt20" : "champion"; }

Result<NamedPlayer> load_player(const std::string& name, const PlayerOptions& options, Context& context) {
    if (is_exec_player(name)) {
        LONGBAR_TRY(player, context.start_player(name.substr(kExecPrefix.size())));
        return NamedPlayer{name, std::move(player), checksum(name)};
    }
    LONGBAR_TRY(bytes, context.read_player(name));
    return open_player(name, bytes, options);
}

}  // namespace

Flags GameSettings::flags() {
    const bool capped = defaults.max_lines != kNoLineCap;
    return {
        {"--player", &players,
         fmt::format("A shipped player's name, a weights or model file, or exec:COMMAND. By default {}",
                     default_player.empty() ? "champion, or dt20 under research rules" : default_player)},
        {"--rules", &rule_set, "nes, free (no gravity) or research (the one-piece benchmark)"},
        {"--level", &level, "Start level; 18 under nes rules and 0 under free", Range{0, kMaxLevel}},
        {"--taps", &taps, "Taps a second, up to 30 (the default), or das to move by holding"},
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
    if (killscreen) rules.killscreen = killscreen;
    LONGBAR_CHECK(validate(rules));
    return rules;
}

Result<NamedPlayer> open_player(std::string name, std::string_view file_bytes, const PlayerOptions& options) {
    LONGBAR_TRY(player, at(name, make_player(file_bytes, options)));
    return NamedPlayer{std::move(name), std::move(player), checksum(file_bytes)};
}

Result<std::string> default_player_of(const GameSettings& game) {
    LONGBAR_TRY(rules, game.rules());
    return game.default_player.empty() ? strongest_under(rules.set) : game.default_player;
}

Result<std::vector<NamedPlayer>> load_players(const GameSettings& game, Context& context) {
    LONGBAR_TRY(by_default, default_player_of(game));
    std::vector<NamedPlayer> loaded;
    for (const std::string& name : game.players.empty() ? std::vector{by_default} : game.players) {
        LONGBAR_TRY(named, load_player(name, game.search, context));
        loaded.push_back(std::move(named));
    }
    return loaded;
}

Result<NamedPlayer> load_one_player(const GameSettings& game, Context& context) {
    if (game.players.size() > 1) return fail("--player is given {} times; this command takes one", game.players.size());
    LONGBAR_TRY(loaded, load_players(game, context));
    return std::move(loaded.front());
}

RunIdentity identity_of(std::string command, std::span<const NamedPlayer> players, const GameSettings& game) {
    std::string names;
    for (const NamedPlayer& named : players) {
        names += fmt::format("{}{} (checksum {:08x})", names.empty() ? "" : ", ",
                             named.name.substr(named.name.rfind('/') + 1), named.file_checksum >> 32);
    }
    const auto& [nodes, further] = game.search;
    return {std::move(command),
            {{"--player", names},
             {"--search", nodes ? std::to_string(*nodes) : given_or_not(further)},
             {"--seed", std::to_string(game.seed)}}};
}

}  // namespace longbar::api
