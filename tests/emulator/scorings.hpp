#pragma once

#include <algorithm>

#include "nes/console.hpp"

namespace longbar {

// An upright I, about to clear rows in a well at the left wall.
struct Scoring {
    int level;  // before the clear
    int rows;
    int lines = 1541;
    bool preview_hidden = false;
    int push = 0;
    std::optional<int> alarm_column;  // of a tower that is high enough for fast music
};

inline Console console_of(const Scoring& scoring) {
    Console console = Console::start({}, 1);
    console.level = scoring.level;
    console.lines = scoring.lines;
    console.score = kMaxoutScore;
    console.soft = 0;
    console.redraw = Console::kRedrawIdle;
    for (int row = kRows - scoring.rows; row < kRows; ++row) {
        std::fill_n(console.field.begin() + row * kColumns + 1, kColumns - 1, 1);
    }
    for (int row = 1; scoring.alarm_column && row < kRows; ++row) {
        console.field[field_index({row, *scoring.alarm_column})] = 1;
    }
    console.falling = spawn_placement(Piece::I);
    return console;
}

inline const Placement kInTheWell = spawn_placement(Piece::I).turned(1).moved(-5, 18);

inline Console landed(Console console, Placement placement, int push) {
    console.falling = placement;
    console.state = PlayState::Lock;
    console.push = push;
    return console;
}

}  // namespace longbar
