#pragma once

#include "api/json_fwd.hpp"
#include "core/result.hpp"
#include "practice/puzzles/solver.hpp"

// A user's puzzle ratings, as the page stores them.
namespace longbar::api {

Json json_of(const Solver& solver);

// A solver of whom nothing is stored is null.
Result<Solver> solver_of(const Json& json);

}  // namespace longbar::api
