#pragma once

#include <optional>
#include <span>
#include <string>

#include "arena/game.hpp"

namespace longbar {

struct MoveReview;

// How a reviewed game ended, and why.
struct GameEnding {
    Ending kind = Ending::Unfinished;
    std::optional<std::size_t> move;       // that raised the risk of this top-out most
    std::optional<std::size_t> no_return;  // from which even the judge would more likely than not top out soon
    std::string text;
};

// As the JSON has it: "topout", "line_cap" or "unfinished".
std::string_view name_in_review(Ending ending);

// By the last board alone.
GameEnding plain_ending(const Turn& last, const Rules& rules);

// Whether the last turn of a record, played in that situation, leaves a pile that is fatal.
bool tops_out(const Turn& last, const Situation& situation, const Player& judge);

// `situations` are those of the moves. A judge without forecasts gives the plain ending.
GameEnding ending_of(std::span<const MoveReview> moves, std::span<const Situation> situations, const Player& judge);

}  // namespace longbar
