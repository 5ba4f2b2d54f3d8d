#pragma once

#include "api/judge.hpp"
#include "review/judge/acquaintance.hpp"
#include "review/judge/review.hpp"

namespace longbar::api {

// Each move of some games, graded by a judge. The settings are laid over each game's own rules.
struct ReviewRequest {
    GameSettings game;
    SkillSettings skill;

    Flags flags() { return game.flags() + skill.flags(); }

    // The settings to open a judge with. By default, games of the one-piece benchmark get its strongest player.
    GameSettings judge_for(std::span<const GameRecord> records) const;

    // What a game is judged under, but for its misdrops. `shifting` is as in settle_limits.
    Result<ReviewRules> limits_for(const GameRecord& record, const Likelihoods& shifting) const;
    Result<Rules> rules_for(const GameRecord& record) const;
};

// The games of one file.
struct GamesToReview {
    std::string path;
    std::span<const GameRecord> records;
    std::vector<std::string> warnings;  // from reading it
    std::vector<UnreadPart> unread;
    Acquaintance* person =
        nullptr;  // from earlier files of one field; if this is such a file, it uses and adds to that
};

// Takes each game as it is done, so that the result need not hold them all.
using OnGame = std::function<Status(GameReview&)>;

Result<Review> review(ReviewRequest request, const GamesToReview& games, const NamedPlayer& judge, Context& context,
                      const OnGame& on_game = {});

}  // namespace longbar::api
