#include "api/live_review.hpp"

#include "api/json.hpp"
#include "review/report/review_json.hpp"

namespace longbar::api {

Result<std::size_t> LiveReview::update(const GameRecord& so_far, const NamedPlayer& judge) {
    LONGBAR_CHECK(check_values(request_.flags()));
    if (!so_far.turns.empty()) LONGBAR_CHECK(check_reviewable({&so_far, 1}));
    LONGBAR_TRY(limits, request_.limits_for(so_far));
    const std::vector<Situation> situations = situations_to_judge(so_far, limits.rules);
    const std::size_t known = std::min(judged_.size(), situations.size());
    judged_.resize(situations.size());
    for (std::size_t index = 0; index < situations.size(); ++index) {
        const Turn& turn = so_far.turns[index];
        const Turn& old = judged_[index].turn;
        if (index < known && old.board == turn.board && old.placement == turn.placement && old.level == turn.level &&
            old.next == situations[index].next && old.after_gap == turn.after_gap) {
            continue;
        }
        judged_[index] = review_move(turn, Appraisal(situations[index], limits.skill, *judge.player));
    }
    const GameReview before = std::exchange(game_, assemble_review(so_far, limits, judged_));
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

}  // namespace longbar::api
