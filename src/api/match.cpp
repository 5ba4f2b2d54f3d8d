#include "api/match.hpp"

#include "api/json.hpp"
#include "core/text.hpp"

namespace longbar::api {

namespace {

Result<std::vector<RecordedMove>> moves_of(const MatchRequest& request, std::vector<GameRecord>& games) {
    std::vector<RecordedMove> moves;
    for (GameRecord& game : games) {
        if (!request.only.empty() && !origin_holds_any(game, request.only)) continue;
        LONGBAR_TRY(rules, request.game.rules_over(game.rules.value_or(Rules{})));
        set_rules(game, rules);
        for (const Turn& turn : game.turns) {
            if (request.levels.holds(turn.level)) moves.push_back({&game, &turn});
        }
    }
    return moves;
}

Json json_of(const MoveRanks& ranking) {
    const MoveMatch& match = ranking.match;
    return {{"player", ranking.player},        {"moves", match.moves},      {"top1", match.top1().mean},
            {"top1_ci95", match.top1().ci95},  {"top3", match.top3().mean}, {"top3_ci95", match.top3().ci95},
            {"unreachable", match.unreachable}};
}

}  // namespace

Flags level_flags(LevelRange& levels) {
    // Flags are listed anew to be checked, so the second range starts at the level that was given.
    return {
        {"--min-level", &levels.lowest, "Leave out placements below this level", Range{0, kMaxLevel}},
        {"--max-level", &levels.highest, "Leave out placements above this level; from 29, people play otherwise",
         Range{static_cast<double>(levels.lowest), kMaxLevel}},
    };
}

Flags MatchRequest::flags() {
    return game.flags() + level_flags(levels) +
           Flags{{"--only", &only, "Take only the games with this word in their origin"}};
}

Result<MatchResult> match(MatchRequest request, std::vector<GameRecord> games, std::string_view source,
                          std::span<const NamedPlayer> players, Context& context) {
    LONGBAR_CHECK(check_values(request.flags()));
    LONGBAR_TRY(moves, moves_of(request, games));
    if (moves.empty()) {
        return fail(
            "{}: there is no move to match{}", source,
            turn_count(games) > 0 ? " at those levels and origins" : "; expected games, or a dataset's held-out ones");
    }
    MatchResult result{std::move(games), std::move(moves)};
    const std::int64_t total = std::ssize(result.moves);
    for (const NamedPlayer& named : players) {
        context.next_stage();
        result.players.push_back(rank_moves(*named.player, named.name, result.moves, context, [&](std::size_t done) {
            context.show(fmt::format("{}: {} of {}", named.name, done, counted(total, "move")),
                         static_cast<double>(done) / static_cast<double>(total));
        }));
    }
    return result;
}

Json json_of(const MatchResult& result) {
    Json json = json_of(result.players.front());
    for (const MoveRanks& ranking : result.players) json["players"].push_back(json_of(ranking));
    return json;
}

}  // namespace longbar::api
