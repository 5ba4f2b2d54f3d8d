#pragma once

#include "api/json_fwd.hpp"
#include "api/review.hpp"
#include "review/story/match.hpp"

namespace longbar::api {

// A game graded while it is played. Each move is judged once, with what was known of the player's hands by then.
class LiveReview {
public:
    explicit LiveReview(ReviewRequest request) : request_(std::move(request)) {}

    // Takes the whole game so far, and judges the turns that are new or revised. Returns the index of the first move
    // whose review has changed.
    Result<std::size_t> update(const GameRecord& so_far, const NamedPlayer& judge);

    // Until then, the game counts as still in play.
    void end() { game_.ending.kind = Ending::TopOut; }

    const GameReview& game() const { return game_; }

private:
    ReviewRequest request_;
    std::vector<MoveReview> judged_;  // before any is excused
    CareEvidence care_;               // of the moves as they were first seen
    GameReview game_;
};

// The game's figures, and its moves from `first` on.
Json json_of(const LiveReview& live, std::size_t first);

// How two games in play stand now, from the first one's side.
MatchMoment live_match(const LiveReview& first, const LiveReview& second, const NamedPlayer& judge);

}  // namespace longbar::api
