#pragma once

#include "api/rate.hpp"

namespace longbar::api {

struct TriedMove {
    MoveReview move;
    Fields after;  // the board, the counters and the charge, as settings of the next position
};

// Plays and grades the move of `request.played`. Whoever follows a line deals its pieces.
Result<TriedMove> try_move(const RateRequest& request, const NamedPlayer& judge);

}  // namespace longbar::api
