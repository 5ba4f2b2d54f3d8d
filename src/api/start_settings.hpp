#pragma once

#include "api/flags.hpp"
#include "core/game_start.hpp"

namespace longbar::api {

inline constexpr double kMaxStartLines = 1e6;

// The position and the pieces that a game begins with, in the requests that deal pieces.
struct StartSettings {
    std::string board;
    std::int64_t lines = 0;
    std::int64_t score = 0;
    std::string piece;
    std::string next;
    std::string gym_seed;

    Flags flags();
    Result<GameStart> start(const Rules& rules) const;
};

// A board on which a game under these rules can go on.
Result<Board> parse_stack(std::string_view text, const Rules& rules);

// For people, and empty for the usual start: "from a board of 34 blocks at 120 lines, TetrisGYM seed 123456".
std::string describe(const GameStart& start);

}  // namespace longbar::api
