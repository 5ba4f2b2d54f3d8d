#include "api/review.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <set>

#include "core/text.hpp"
#include "review/story/rivals.hpp"

namespace longbar::api {

namespace {

int fields_in(std::span<const GameRecord> records) {
    std::set<int> players;
    for (const GameRecord& record : records) players.insert(record.player);
    return static_cast<int>(players.size());
}

template <class Some>
Some without(Some all, const Some& part) {
    return all -= part;
}

// Nothing for a game that cannot be graded. Each player's games pool what they show, but for those that a program
// played: its rules are known, and the next game may be another's.
Result<std::vector<std::optional<ReviewRules>>> limits_of_each(const ReviewRequest& request, const GamesToReview& games,
                                                               const Player& judge, Context& context) {
    const std::span records = games.records;
    std::vector<std::size_t> graded;
    Status refusal;
    for (std::size_t index = 0; index < records.size(); ++index) {
        if (records[index].turns.empty()) continue;
        const Status gradable = check_gradable(records[index]);
        if (gradable) graded.push_back(index);
        if (refusal) refusal = gradable;
    }
    if (graded.empty()) LONGBAR_CHECK(refusal);

    std::map<int, Acquaintance> players;
    const bool goes_on = games.person != nullptr && fields_in(records) == 1;
    if (goes_on) players[records.front().player] = *games.person;
    std::map<std::size_t, Acquaintance> own;  // of the games that show any paths
    for (const std::size_t index : graded) {
        const GameRecord& record = records[index];
        LONGBAR_TRY(rules, request.rules_for(record));
        const auto has_path = [](const Turn& turn) { return !turn.path.empty(); };
        if (record.rules || std::ranges::none_of(record.turns, has_path) || context.stopping()) continue;
        players[record.player].shifting += own[index].shifting = shifting_evidence(record, rules.timing());
    }
    std::vector<std::optional<ReviewRules>> limits(records.size());
    for (const std::size_t index : graded) {
        const GameRecord& record = records[index];
        if (context.stopping()) return fail("stopped");
        const auto seen = own.find(index);
        Acquaintance& player = players[record.player];
        const Likelihoods shifting =
            seen == own.end() ? shifting_evidence(record, record.timing())
                              : pooled(seen->second.shifting, without(player.shifting, seen->second.shifting));
        LONGBAR_TRY(settled, request.limits_for(record, shifting));
        limits[index] = settled;
        if (!can_tell_care(judge, settled.rules)) continue;
        const CareEvidence care = care_evidence(record, settled, judge, context);
        settle_misdrops(*limits[index], care, {});
        if (seen != own.end()) player.care += seen->second.care = care;
    }
    for (const auto& [index, seen] : own)
        settle_misdrops(*limits[index], seen.care, without(players[records[index].player].care, seen.care));
    if (goes_on) *games.person = players.begin()->second;
    return limits;
}

}  // namespace

GameSettings ReviewRequest::judge_for(std::span<const GameRecord> records) const {
    const auto is_research = [](const GameRecord& record) { return base_rules(record).set == RuleSet::Research; };
    GameSettings settings = game;
    if (!records.empty() && std::ranges::all_of(records, is_research))
        settings.defaults = default_rules(RuleSet::Research);
    return settings;
}

Result<Rules> ReviewRequest::rules_for(const GameRecord& record) const {
    LONGBAR_CHECK(check_gradable(record));
    return game.rules_over(base_rules(record));
}

Result<ReviewRules> ReviewRequest::limits_for(const GameRecord& record, const Likelihoods& shifting) const {
    LONGBAR_TRY(rules, rules_for(record));
    ReviewRules limits = settle_limits(
        record, rules, {!game.taps.empty(), game.reaction.has_value(), game.misdrops.has_value()}, shifting);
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

    const std::span records = games.records;
    LONGBAR_TRY(limits, at(games.path, limits_of_each(request, games, *judge.player, context)));
    context.next_stage();
    const auto total = static_cast<double>(turn_count(records));
    const std::string status = "reviewing " + result.file;
    std::atomic<int> done = 0;
    const auto on_move = [&] { context.show(status, ++done / total); };
    const std::vector<std::optional<std::size_t>> rivals = rivals_in(records);
    const int fields = fields_in(records);
    const auto review_of = [&](std::size_t index) {
        const auto chase = rivals[index] ? chase_of(records[*rivals[index]], records[index]) : std::nullopt;
        GameReview game = review_game(records[index], *judge.player, *limits[index], context, on_move, chase);
        game.file = result.file;
        game.fields = fields;
        return game;
    };
    std::map<std::size_t, GameReview> early;  // reviewed together with an earlier rival
    for (std::size_t index = 0; index < records.size(); ++index) {
        if (!limits[index]) continue;  // its file was read with a warning that says why
        auto waiting = early.extract(index);
        GameReview game = waiting ? std::move(waiting.mapped()) : review_of(index);
        if (!waiting && rivals[index])
            add_win_chances(game, early[*rivals[index]] = review_of(*rivals[index]), *judge.player);
        if (context.stopping()) return fail("stopped");
        if (on_game) {
            LONGBAR_CHECK(on_game(game));
        } else {
            result.games.push_back(std::move(game));
        }
    }
    return result;
}

}  // namespace longbar::api
