#include "emulator/lua_script.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "emulator/menus.hpp"
#include "emulator/protocol.hpp"
#include "players/linear/linear_player.hpp"

namespace longbar {

namespace {

constexpr std::string_view kUseTheBridge = "use `longbar lua --bridge` and `longbar bridge`";

// Those that rating.lua counts.
constexpr std::array<std::string_view, 13> kScriptFeatures{
    "landing_height", "eroded_cells", "lines",       "row_transitions", "column_transitions",
    "wells_a",        "wells_b",      "holes",       "hole_depth",      "rows_with_holes",
    "diversity",      "max_height",   "total_height"};

// A part's code, without the lines that load other parts: in one file those are locals defined further up.
std::string code_of(std::string_view part, std::string_view indent) {
    std::string_view text = std::ranges::find(lua_parts(), fmt::format("{}.lua", part), &EmbeddedFile::name)->bytes;
    std::string code;
    while (!text.empty()) {
        const std::string_view line = take_line(text);
        if (line.starts_with("local ") && line.find(" = require(") != std::string_view::npos) continue;
        if (!line.empty() || !code.ends_with("\n\n")) code += fmt::format("{}{}\n", line.empty() ? "" : indent, line);
    }
    return code;
}

std::string joined(std::initializer_list<std::string_view> modules, std::string_view main) {
    std::string script;
    for (const std::string_view name : modules) {
        script += fmt::format("\nlocal {} = (function()\n{}end)()\n", name, code_of(name, "  "));
    }
    return script + "\n" + code_of(main, "");
}

Result<std::string> format_weights_table(const LinearPlayer& player) {
    std::string table;
    for (const Term& term : player.weights().terms) {
        const Feature& feature = all_features()[term.feature];
        if (std::ranges::count(kScriptFeatures, feature.name) == 0) {
            return fail("the stand-alone script lacks the feature {}; {}", feature.name, kUseTheBridge);
        }
        table += fmt::format("    {} = {},\n", feature.name, player.whole_weights().of[term.feature]);
    }
    return table;
}

constexpr std::string_view kStandaloneHead =
    R"(-- Longbar plays NES Tetris (Nintendo, 1989). Written by `longbar lua`; MIT licence.
-- Load the game in Mesen, BizHawk or FCEUX, then open this file as a Lua script there. It needs nothing else.

local settings = {{
  name = "{}",
  level = {}, -- to pick in the menu, 0 to 19
  taps = {}, -- a second, up to 30; on PAL at most 25 are made
  region = "{}", -- "ntsc" or "pal", for an image that has both; any other tells its own
  preview = {}, -- whether to plan with the next piece
  max_lines = {}, -- after which the console is reset; 0 plays on until the game crashes
  seed = {}, -- frames to wait in the level menu, which decide the pieces
  -- A move's rating is the sum of these weights times the features' counts. landing_height counts half rows.
  weights = {{
{}  }},
}}
)";

constexpr std::string_view kBridgeHead =
    R"(-- Lets `longbar bridge` play NES Tetris. Written by `longbar lua --bridge`; MIT licence.
-- Load the game in Mesen, BizHawk or FCEUX, then open this file as a Lua script there.
-- Start BizHawk after the bridge, with --socket_ip=127.0.0.1 --socket_port={0}. FCEUX needs LuaSocket.
-- In Mesen's script settings, allow access to I/O and OS functions and network access.

local settings = {{
  port = {0},
  protocol = {1},
}}
)";

}  // namespace

Result<std::string> standalone_script(const Player& player, std::string_view name, const Rules& rules,
                                      std::uint64_t seed) {
    LONGBAR_CHECK(check_playable(rules));
    const auto* linear = as_linear(player);
    if (linear == nullptr) return fail("{} is not a linear player; {}", in_quotes(name), kUseTheBridge);
    if (rules.limits.das || rules.limits.reaction_frames > 0) {
        return fail("the stand-alone script taps and has no reaction time; {}", kUseTheBridge);
    }
    if (rules.limits.misdrops > 0 || rules.goal)
        return fail("the stand-alone script has no --misdrops or --goal; {}", kUseTheBridge);
    if (rules.limits.plain_moves) return fail("the stand-alone script has no --plain-moves; {}", kUseTheBridge);
    LONGBAR_TRY(weights, format_weights_table(*linear));
    return fmt::format(kStandaloneHead, screen_title(name), rules.start_level, rules.limits.tap_hz,
                       name_of(rules.region), rules.preview, rules.max_lines == kNoLineCap ? 0 : rules.max_lines,
                       menu_wait(seed), weights) +
           joined({"host", "rules", "board", "reach", "rating", "pilot", "game", "menus", "tally"}, "standalone");
}

std::string bridge_script(int port) {
    return fmt::format(kBridgeHead, port, kBridgeVersion) + joined({"host", "link"}, "bridge");
}

}  // namespace longbar
