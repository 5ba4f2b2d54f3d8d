#pragma once

#include "api/rate.hpp"

namespace longbar::api {

// The board, the counters and the charge once the move of `played` has locked, as settings of the next position.
// Nothing without such a move. Whoever follows a line deals its pieces.
std::optional<Fields> after_played(const RatedMoves& rated);

}  // namespace longbar::api
