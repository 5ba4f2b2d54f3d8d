#include "cli/emulated_games.hpp"

#include <algorithm>

#include "api/json.hpp"
#include "cli/watch.hpp"
#include "host/progress.hpp"
#include "host/record_files.hpp"

namespace longbar::cli {

namespace {

constexpr int kKillscreenLevel = 29;

Json json_of(const EmulatedGame& game) {
    Json object = api::json_of(game.result, RuleSet::Nes);
    object.update({{"maxout_level", api::or_null(game.maxout_level)},
                   {"misplaced", game.misplaced},
                   {"frames", game.frames},
                   {"lag_frames", game.lag_frames},
                   {"first_lag_frame", api::or_null(game.first_lag_frame)}});
    return object;
}

}  // namespace

void EmulatedGames::add(const EmulatedGame& game, std::string origin) {
    games_.push_back(game);
    std::vector<Turn> turns = std::move(games_.back().turns);
    turns_ += turns.size();
    if (!record_path_.empty() && turns_ <= most_turns_in(record_path_)) {
        records_.push_back({.origin = std::move(origin),
                            .game = size(),
                            .rules = rules_,
                            .turns = std::move(turns),
                            .final_score = game.result.score});
    } else if (!record_path_.empty()) {
        Progress().warn(fmt::format("{} is full; it keeps the first {} games", record_path_, records_.size()));
    }
    if (json_) return;
    print(summary_of(game.result, RuleSet::Nes));
    if (game.misplaced > 0) print(fmt::format("Pieces that missed their place: {}.\n", game.misplaced));
}

Status EmulatedGames::finish() const {
    if (!records_.empty()) LONGBAR_CHECK(write_records(record_path_, records_));
    const auto early_maxouts = std::ranges::count_if(games_, [](const EmulatedGame& game) {
        return game.maxout_level.value_or(kKillscreenLevel) < kKillscreenLevel;
    });
    if (json_) {
        Json object = games_.empty() ? Json::object() : json_of(games_.back());
        object["maxouts_before_29"] = early_maxouts;
        object["games"] = Json::array();
        for (const EmulatedGame& game : games_) object["games"].push_back(json_of(game));
        print_json(object);
    } else if (size() > 1) {
        print(fmt::format("{} of {} games maxed out before level {}.\n", early_maxouts, size(), kKillscreenLevel));
    }
    return {};
}

}  // namespace longbar::cli
