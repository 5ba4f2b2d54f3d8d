#pragma once

#include <string>
#include <string_view>

#include "review/report/board_text.hpp"
#include "review/report/summary.hpp"

namespace longbar {

// One JSON object on one line. docs/review.md lists its keys.
std::string format_review_json(const Review& review);

std::string format_review_text(const Review& review, TextStyle style = {});

// One file that needs nothing beside it. The script and the style sheet are those of the page's review.
std::string format_review_html(const Review& review, std::string_view script, std::string_view style_sheet);

// The same reports in parts, for games that are not all kept. `review.games` is not read.

// What stands before and after the games.
struct Wrapping {
    std::string before;
    std::string after;
};

std::string format_game_json(const GameReview& game);  // games are split by commas
Wrapping json_wrapping(const Review& review, const ReviewSummary& summary);

// JSON as it may stand inside the HTML file. `text` is shown where scripts do not run.
std::string embedded_json(std::string_view json);
Wrapping html_wrapping(const Review& review, const ReviewSummary& summary, std::string_view text,
                       std::string_view script, std::string_view style_sheet);

std::string format_game_text(const Review& review, const GameReview& game, TextStyle style);
std::string format_game_row(const GameReview& game, bool with_heading);
std::string format_summary_text(const Review& review, const ReviewSummary& summary);

// A move beside the better one, with the reason, the follow-up and the other good moves.
std::string format_move_text(const MoveReview& move, TextStyle style);

}  // namespace longbar
