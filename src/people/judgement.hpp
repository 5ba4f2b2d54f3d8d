#pragma once

#include <span>

#include "players/player.hpp"

// How people choose among moves. Simulated people choose so, and a review reads real ones by the same rule.
namespace longbar {

// The loss that has a weight of 1 among moves with these ratings, in the judge's unit. On an ordinary stack it is a
// tetris. Where most moves risk the game every gap is wide, and where the game is all but lost none is.
double yardstick(const Player& judge, std::span<const Rating> ratings, int level);

// How a move looks to people, whatever it is worth: 1 for a clean drop, and less for a tuck or for covering cells.
double looks_of(const Board& board, Placement placement);

// The odds of picking a move of this weight. They fall only with its square, since people do overlook things.
double appeal(double weight, double looks, double judgement);

}  // namespace longbar
