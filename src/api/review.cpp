#include "api/review.hpp"

#include <atomic>

#include "core/text.hpp"

namespace longbar::api {

Result<Review> review(ReviewRequest request, const GamesToReview& games, const NamedPlayer& judge, Context& context) {
    LONGBAR_CHECK(check_values(request.flags()));
    LONGBAR_CHECK(at(games.path, check_reviewable(games.records)));
    Review result{short_name(games.path), short_name(judge.name), judge.player->rates_in_points(), {}, games.warnings};

    context.next_stage();
    const auto total = static_cast<double>(turn_count(games.records));
    std::atomic<int> done = 0;
    const auto on_move = [&] { context.show("reviewing", ++done / total); };
    const GameSettings& game = request.game;
    for (const GameRecord& record : games.records) {
        if (record.turns.empty()) continue;
        LONGBAR_TRY(rules, game.rules_over(base_rules(record)));
        const ReviewRules limits = settle_limits(record, rules, !game.taps.empty(), game.reaction.has_value());
        result.games.push_back(review_game(record, *judge.player, limits, context, on_move));
    }
    if (context.stopping()) return fail("stopped");
    return result;
}

}  // namespace longbar::api
