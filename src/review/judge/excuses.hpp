#pragma once

#include <span>

#include "review/judge/review.hpp"

namespace longbar {

// Takes the charge off the moves that are no decisions of their own: the pile that ends a game, and the scramble after
// a hung piece. The error that led there keeps its grade.
void excuse_forced_moves(std::span<MoveReview> moves, const Timing& timing, bool tops_out);

}  // namespace longbar
