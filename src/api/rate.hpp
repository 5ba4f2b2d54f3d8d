#pragma once

#include "api/json_fwd.hpp"
#include "api/judge.hpp"
#include "nes/console.hpp"
#include "players/linear/explain.hpp"
#include "review/judge/review.hpp"

namespace longbar::api {

// Every move of one position, as a player rates it.
struct RateRequest {
    GameSettings game;
    std::string board;
    std::string piece;
    std::string next;
    std::optional<std::int64_t> lines;
    std::optional<std::int64_t> score;
    std::optional<int> charge;
    bool explain = false;
    SkillSettings skill;
    std::string played;

    Flags flags();
};

Result<Situation> situation_of(const RateRequest& request);

// The other way: the board, the pieces, the counters, and the charge and the goal where they count.
Fields position_of(const Situation& situation);

struct RatedMoves {
    // As a review would have it.
    struct Verdict {
        double loss = 0;
        Grade grade = Grade::Best;
        bool reliable = true;  // within the player's skill
    };

    struct Entry {
        RatedMove rated;
        double shown_rating = 0;
        Explanation explanation;  // if asked for
        std::optional<Verdict> verdict;
    };

    std::string player;
    Situation situation;
    std::vector<Entry> moves;  // the best first
    std::optional<MoveReview> played;
    std::optional<ScoreForecast> forecast;
};

// With the figures that a review gives in the same position. Each move takes a deep search, so `most` saves time.
Result<RatedMoves> rate(RateRequest request, const NamedPlayer& judge, std::size_t most = kMaxMoves);

// The move of `request.played` alone, which is quicker.
Result<MoveReview> grade_played(RateRequest request, const NamedPlayer& judge);

// The ratings that a player has in mind as it plays, without verdicts.
RatedMoves rate(const Situation& situation, const NamedPlayer& judge, bool explained = false);

Json json_of(const RatedMoves& rated);

}  // namespace longbar::api
