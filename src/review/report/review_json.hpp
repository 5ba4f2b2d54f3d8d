#pragma once

#include <nlohmann/json_fwd.hpp>

#include "review/judge/chances.hpp"
#include "review/report/summary.hpp"

// docs/review.md lists the keys.
namespace longbar {

nlohmann::ordered_json json_of(const std::vector<UnreadPart>& parts);
nlohmann::ordered_json json_of(const std::vector<PathPoint>& path);
nlohmann::ordered_json json_of(const Chances& chances);
nlohmann::ordered_json json_of(const MoveReview& move);
nlohmann::ordered_json json_of(const GameReview& game);
nlohmann::ordered_json json_of(const PlayerSummary& summary);
nlohmann::ordered_json json_of(const ReviewSummary& summary);
nlohmann::ordered_json json_of(const MatchMoment& standing);
nlohmann::ordered_json json_of(const std::vector<Match>& matches);

// A game without its moves.
nlohmann::ordered_json figures_of(const GameReview& game);

// Reads back what json_of wrote, in this version or an earlier one.
Result<GameReview> game_review_of(const nlohmann::ordered_json& json);

}  // namespace longbar
