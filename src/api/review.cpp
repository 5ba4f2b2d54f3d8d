#include "api/review.hpp"

#include <algorithm>
#include <atomic>

#include "core/text.hpp"

namespace longbar::api {

GameSettings ReviewRequest::judge_for(std::span<const GameRecord> records) const {
    const auto is_research = [](const GameRecord& record) { return base_rules(record).set == RuleSet::Research; };
    GameSettings settings = game;
    if (!records.empty() && std::ranges::all_of(records, is_research))
        settings.defaults = default_rules(RuleSet::Research);
    return settings;
}

Result<ReviewRules> ReviewRequest::limits_for(const GameRecord& record) const {
    LONGBAR_CHECK(check_gradable(record));
    LONGBAR_TRY(rules, game.rules_over(base_rules(record)));
    ReviewRules limits = settle_limits(record, rules, !game.taps.empty(), game.reaction.has_value());
    limits.skill = skill.over(limits.skill);
    return limits;
}

Result<Review> review(ReviewRequest request, const GamesToReview& games, const NamedPlayer& judge, Context& context,
                      const OnGame& on_game) {
    LONGBAR_CHECK(check_values(request.flags()));
    LONGBAR_CHECK(at(games.path, check_reviewable(games.records)));
    Review result{short_name(games.path),
                  short_name(judge.name),
                  judge.player->rates_in_points(),
                  {},
                  games.warnings,
                  games.unread};
    for (UnreadPart& part : result.unread) part.file = result.file;

    const bool any_gradable = std::ranges::any_of(
        games.records, [](const GameRecord& record) { return !record.turns.empty() && check_gradable(record); });
    context.next_stage();
    const auto total = static_cast<double>(turn_count(games.records));
    const std::string status = "reviewing " + result.file;
    std::atomic<int> done = 0;
    const auto on_move = [&] { context.show(status, ++done / total); };
    for (const GameRecord& record : games.records) {
        if (record.turns.empty()) continue;
        if (const Status gradable = check_gradable(record); !gradable) {
            if (!any_gradable) return at(games.path, gradable).map([] { return Review{}; });
            continue;  // its file was read with a warning that says so
        }
        LONGBAR_TRY(limits, request.limits_for(record));
        GameReview game = review_game(record, *judge.player, limits, context, on_move);
        if (context.stopping()) return fail("stopped");
        game.file = result.file;
        if (on_game) {
            LONGBAR_CHECK(on_game(game));
        } else {
            result.games.push_back(std::move(game));
        }
    }
    return result;
}

}  // namespace longbar::api
