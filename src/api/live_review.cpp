#include "api/live_review.hpp"

#include "api/json.hpp"
#include "review/judge/judge.hpp"
#include "review/judge/situations.hpp"
#include "review/report/review_json.hpp"
#include "review/story/rivals.hpp"

namespace longbar::api {

Result<std::size_t> LiveReview::update(const GameRecord& so_far, const NamedPlayer& judge) {
    LONGBAR_CHECK(check_values(request_.flags()));
    if (!so_far.turns.empty()) LONGBAR_CHECK(check_reviewable({&so_far, 1}));
    LONGBAR_TRY(rules, request_.rules_for(so_far));
    LONGBAR_TRY(limits, request_.limits_for(so_far, shifting_evidence(so_far, rules.timing())));
    const Player& glance = at_a_glance(*judge.player);
    settle_misdrops(limits, care_, {});
    const std::vector<Situation> situations = situations_to_judge(so_far, limits.rules);
    const std::size_t known = std::min(judged_.size(), situations.size());
    for (std::size_t index = known; index < situations.size() && can_tell_care(glance, rules); ++index)
        care_.add(Aims(so_far.turns[index], situations[index], limits.skill, glance), situations[index]);
    limits.care = care_shown(care_);
    const PersonForecaster forecaster(limits.ability(), glance);
    judged_.resize(situations.size());
    for (std::size_t index = 0; index < situations.size(); ++index) {
        const Turn& turn = so_far.turns[index];
        const Turn& old = judged_[index].turn;
        if (index < known && old.board == turn.board && old.placement == turn.placement && old.level == turn.level &&
            old.next == situations[index].next && old.after_gap == turn.after_gap) {
            continue;
        }
        judged_[index] = review_turn(turn, situations[index], limits, *judge.player, forecaster);
    }
    const GameReview before = std::exchange(game_, assemble_review(so_far, limits, judged_, *judge.player));
    game_.ending = {};  // however high the stack is
    return std::ranges::mismatch(game_.moves, before.moves).in1 - game_.moves.begin();
}

Json json_of(const LiveReview& live, std::size_t first) {
    const std::vector<MoveReview>& moves = live.game().moves;
    Json json = figures_of(live.game());
    json["first"] = first;
    json["moves"] = Json::array();
    for (std::size_t index = first; index < moves.size(); ++index)
        json["moves"].push_back(longbar::json_of(moves[index]));
    return json;
}

MatchMoment live_match(const LiveReview& first, const LiveReview& second, const NamedPlayer& judge) {
    const Match match({first.game(), 0}, {second.game(), 1});
    MatchMoment now = match.standings.empty() ? MatchMoment{} : match.standings.back();
    now.chance = win_chance_now(first.game(), second.game(), *judge.player);
    return now;
}

}  // namespace longbar::api
