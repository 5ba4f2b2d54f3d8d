#pragma once

#include "api/game_settings.hpp"
#include "review/review.hpp"

namespace longbar::api {

// Each move of some games, graded by a judge. The settings are laid over each game's own rules.
struct ReviewRequest {
    GameSettings game;

    Flags flags() { return game.flags(); }
};

// The games of one file.
struct GamesToReview {
    std::string path;
    std::span<const GameRecord> records;
    std::vector<std::string> warnings;  // from reading it
};

Result<Review> review(ReviewRequest request, const GamesToReview& games, const NamedPlayer& judge, Context& context);

}  // namespace longbar::api
