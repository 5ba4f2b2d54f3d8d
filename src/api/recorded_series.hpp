#pragma once

#include "arena/arena.hpp"

namespace longbar::api {

// Plays all games of a series, and records its first `most_turns` placements, whatever the threads. Memory stays near
// that many. A record that is cut short has no final score.
SeriesResult play_recorded(const Player& player, const Series& series, std::int64_t most_turns, Executor& executor,
                           const SeriesProgress& progress);

}  // namespace longbar::api
