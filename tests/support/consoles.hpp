#pragma once

#include "nes/console.hpp"
#include "nes/falling.hpp"

namespace longbar {

// A console on which the situation's piece has just spawned.
inline Console console_at(const Situation& situation) {
    Console console{.falling = spawn_placement(situation.piece),
                    .next = situation.next.value_or(Piece::T),
                    .level = situation.level,
                    .lines = situation.lines,
                    .das = situation.das_charge,
                    .soft = static_cast<std::int8_t>(-spawned(situation).hang_frames),
                    .redraw = Console::kRedrawIdle,
                    .killscreen = situation.rules.killscreen,
                    .region = situation.rules.region};
    for (int row = -kHiddenRows; row < kRows; ++row) {
        for (int column = 0; column < kColumns; ++column) {
            console.field[field_index({row, column})] = situation.board.filled(row, column) ? 1 : 0;
        }
    }
    return console;
}

}  // namespace longbar
