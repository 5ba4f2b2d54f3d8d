#pragma once

#include "core/board.hpp"
#include "net/value_net.hpp"

namespace longbar {

// A run of the value network's inputs that describes one thing.
struct InputGroup {
    int first;
    int size;

    constexpr int operator[](int index) const { return first + index; }
    constexpr int end() const { return first + size; }
    constexpr InputGroup then(int next_size) const { return {end(), next_size}; }
};

// Changing any of these changes the meaning of stored models, and so makes a new encoding.
namespace value_input {

inline constexpr int kMaxStep = 4;
inline constexpr int kSteps = 2 * kMaxStep + 1;
inline constexpr int kMaxReadyRows = 8;
inline constexpr int kMaxRise = 7;
inline constexpr int kMaxCover = 6;
inline constexpr int kMaxHoleRun = 3;
inline constexpr int kMaxDigCells = 31;
inline constexpr int kRowPatterns = 1 << kColumns;

inline constexpr InputGroup kHeight{0, kColumns*(kRows + 1)};
// Three neighbouring height differences: the shapes that each piece needs.
inline constexpr InputGroup kSurface = kHeight.then((kColumns - 3) * kSteps * kSteps * kSteps);
// The lowest column, and the rows that lack only it.
inline constexpr InputGroup kWell = kSurface.then(kColumns * (kMaxReadyRows + 1));
// The first row above those: what a burn or the next ready row takes.
inline constexpr InputGroup kUnreadyRow = kWell.then(kRowPatterns);
// Heights above the well's floor, where that is not the board's.
inline constexpr InputGroup kRise = kUnreadyRow.then(kColumns * (kMaxRise + 1));
// A run of holes: its column, the cells on it, its length, and whether a tuck can reach it from either side.
inline constexpr InputGroup kHole = kRise.then(kColumns * kMaxCover * kMaxHoleRun * 4);
inline constexpr InputGroup kRowsWithHoles = kHole.then(kRows + 1);
inline constexpr InputGroup kTopHoleRow = kRowsWithHoles.then(kRowPatterns);
// The rows that cover any hole, and the cells missing from those that cover the highest.
inline constexpr InputGroup kCoveringRows = kTopHoleRow.then(kRows + 1);
inline constexpr InputGroup kDigCells = kCoveringRows.then(kMaxDigCells + 1);

}  // namespace value_input

// Adds at most 41 inputs.
void add_board_inputs(const Board& board, ActiveInputs& inputs);

}  // namespace longbar
