#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "players/player.hpp"

namespace longbar {

inline constexpr std::string_view kNextPieceTerm = "next_piece";

struct Explanation {
    using Values = std::vector<std::pair<std::string_view, double>>;

    Values features;  // the published ones, and any others that the player weighs

    // Of a linear player: weight times value for each of its features, and kNextPieceTerm for what looking ahead
    // changes. They add up to the shown rating.
    Values terms;
};

Explanation explain(const Player& player, const Situation& situation, Move move, Rating rating);

}  // namespace longbar
