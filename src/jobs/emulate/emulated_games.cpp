#include "jobs/emulate/emulated_games.hpp"

#include <algorithm>

#include "api/json.hpp"
#include "api/play.hpp"
#include "core/text.hpp"
#include "emulator/menus.hpp"
#include "host/record_files.hpp"
#include "jobs/files/recording.hpp"

namespace longbar::jobs {

namespace {

api::Json json_of_emulated(const EmulatedGame& game) {
    api::Json object = api::json_of(game.result, RuleSet::Nes);
    object.update({{"region", name_of(game.rules.region)},
                   {"maxout_level", api::or_null(game.maxout_level)},
                   {"misplaced", game.misplaced},
                   {"frames", game.frames},
                   {"lag_frames", game.lag_frames},
                   {"first_lag_frame", api::or_null(game.first_lag_frame)},
                   {"crash_cause", nullptr},
                   {"dodges", game.dodges},
                   {"rebirths", game.rebirths}});
    if (game.crash_cause) object["crash_cause"] = name_of(*game.crash_cause);
    return object;
}

}  // namespace

api::Flags OriginalSettings::flags() {
    return game.flags() +
           api::Flags{
               {"--dodge-crash", &dodge_crash,
                "Steer round the game's crash and play on, through level 255; there is then no line cap by default"},
               api::record_flag(record),
           };
}

Result<Rules> OriginalSettings::checked_rules(std::optional<Region> image_region) const {
    Rules defaults = in_region(game.defaults, image_region.value_or(game.defaults.region));
    if (dodge_crash) defaults.max_lines = kNoLineCap;
    LONGBAR_TRY(rules, game.rules_over(defaults));
    if (image_region && rules.region != *image_region) {
        return fail("--region is {}, but the image is for {}", name_of(rules.region), name_of(*image_region));
    }
    if (dodge_crash && rules.region != Region::Ntsc) return fail("--dodge-crash knows only the NTSC game's crash");
    LONGBAR_CHECK(check_playable(rules));
    LONGBAR_CHECK(check_record_output(record));
    return rules;
}

std::int64_t EmulatedGames::maxouts_before_killscreen() const {
    return std::ranges::count_if(games, [](const EmulatedGame& game) {
        return game.maxout_level.value_or(kKillscreenLevel) < kKillscreenLevel;
    });
}

api::Json json_of(const EmulatedGames& played) {
    api::Json object = played.games.empty() ? api::Json::object() : json_of_emulated(played.games.back());
    object["maxouts_before_29"] = played.maxouts_before_killscreen();
    object["games"] = api::Json::array();
    for (const EmulatedGame& game : played.games) object["games"].push_back(json_of_emulated(game));
    return object;
}

void GameKeeper::add(EmulatedGame game, std::string origin) {
    std::vector<Turn> turns = std::exchange(game.turns, {});
    played_.games.push_back(game);
    if (record_path_.empty()) return;
    const bool is_full = turns_ >= most_turns_in(record_path_);
    turns_ += turns.size();
    if (is_full) return;
    records_.push_back({.origin = std::move(origin),
                        .game = size(),
                        .rules = game.rules,
                        .turns = std::move(turns),
                        .final_score = game.result.score});
}

Result<EmulatedGames> GameKeeper::finish() {
    if (!records_.empty()) {
        LONGBAR_CHECK(write_recording(record_path_, std::move(records_), static_cast<std::int64_t>(turns_), context_));
    }
    return played_;
}

std::string status_of(const GameResult& result) {
    return fmt::format("{}, level {}, {}", counted(result.lines, "line"), result.level, counted(result.score, "point"));
}

}  // namespace longbar::jobs
