#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "net/value_net.hpp"
#include "players/linear/stack.hpp"

// What marathon sees of a board: ten rows under a ceiling. A shorter board has full rows put under it. On a taller
// one the view follows the stack upwards, and the rows below it are hidden.
namespace longbar {

inline constexpr int kViewRows = 10;

// For all moves on a stack whose highest column is `top`. Negative on a short board.
int hidden_rows(int top, int height);

// The inputs come in groups, of which exactly one input is on. These are the first input of each kind of group.
namespace view_input {

inline constexpr int kDepths = 7;
inline constexpr int kSteepest = 4;
inline constexpr int kMostHoles = 23;

inline constexpr int kPerColumn = (kViewRows + 1) * 64;  // its height, and the holes in the six cells under its top
inline constexpr int kPerRow = 1 << kColumns;  // the empty cells of a row, by its depth under the highest block
inline constexpr int kPerSteps = 9 * 9 * 9;    // three steps in a row, each within +-kSteepest

inline constexpr int kColumn = 0;
inline constexpr int kRow = kColumn + kColumns * kPerColumn;
inline constexpr int kSteps = kRow + kDepths * kPerRow;
inline constexpr int kStepSet = kSteps + (kColumns - 3) * kPerSteps;  // which of the steps -2 to 2 occur
inline constexpr int kTop = kStepSet + 32;
inline constexpr int kRowsWithHoles = kTop + kViewRows + 1;
inline constexpr int kHoles = kRowsWithHoles + kViewRows + 1;
inline constexpr int kCount = kHoles + kMostHoles + 1;

inline constexpr int kGroups = kColumns + kDepths + (kColumns - 3) + 4;

}  // namespace view_input

// The inputs of several boards.
struct Views {
    static constexpr int kCapacity = 64;
    using Lanes = std::array<std::int16_t, kCapacity>;

    alignas(64) std::array<Lanes, view_input::kGroups> inputs;  // [group][board]
    Lanes room;  // negative for a drop that is not legal or a stack that is above the view, whose inputs mean nothing

    ActiveInputs of(int board) const {
        ActiveInputs active;
        for (const Lanes& group : inputs) active.add(group[board]);
        return active;
    }
};

// The boards that drops_of(piece) leave.
void view_drops(const Stack& stack, int height, Piece piece, Views& views);

// At most Views::kCapacity.
void view_stacks(std::span<const Stack> stacks, int hidden, Views& views);

}  // namespace longbar
