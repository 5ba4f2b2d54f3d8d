#pragma once

#include <optional>
#include <span>
#include <vector>

#include "review/judge/review.hpp"

// Two fields that are in play together are a match.
namespace longbar {

// For each game, the one that was played beside it. Fields pair off from the left: 1 with 2, and 3 with 4.
std::vector<std::optional<std::size_t>> rivals_in(std::span<const GameRecord> records);

// What is left for a player once this rival has topped out; nothing if it has not, or if a score is unknown.
std::optional<Chase> chase_of(const GameRecord& rival, const GameRecord& chaser);

// Tells two games of each other, and gives each move its chance to win where the judge makes forecasts.
void add_win_chances(GameReview& first, GameReview& second, const Player& judge);

// The first player's, once all the moves so far have been played.
std::optional<double> win_chance_now(const GameReview& first, const GameReview& second, const Player& judge);

}  // namespace longbar
