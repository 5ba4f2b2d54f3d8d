#include "plain_inputs.hpp"

#include <algorithm>
#include <set>

#include "players/value/inputs.hpp"

namespace longbar {

namespace {

using namespace value_input;

// Here a cell's y counts from 0 at the floor.
bool filled(const Board& board, int x, int y) { return y < kRows && board.filled(kRows - 1 - y, x); }
bool is_hole(const Board& board, int x, int y) { return y >= 0 && y < board.height(x) && !filled(board, x, y); }

int pattern_of(const Board& board, int y) {
    int pattern = 0;
    for (int x = 0; x < kColumns; ++x) pattern += filled(board, x, y) ? 1 << x : 0;
    return pattern;
}

void add_surface(const Board& board, std::vector<int>& inputs) {
    for (int x = 0; x < kColumns; ++x) inputs.push_back(kHeight[x * (kRows + 1) + board.height(x)]);
    for (int left = 0; left + 3 < kColumns; ++left) {
        int index = left;
        for (int x = left; x < left + 3; ++x) {
            index = index * kSteps + kMaxStep + std::clamp(board.height(x + 1) - board.height(x), -kMaxStep, kMaxStep);
        }
        inputs.push_back(kSurface[index]);
    }
}

void add_well(const Board& board, std::vector<int>& inputs) {
    int well = 0;
    for (int x = 0; x < kColumns; ++x) well = board.height(x) < board.height(well) ? x : well;
    const int floor = board.height(well);
    int ready = 0;
    while (pattern_of(board, floor + ready) + (1 << well) == kRowPatterns - 1) ++ready;
    inputs.push_back(kWell[well * (kMaxReadyRows + 1) + std::min(ready, kMaxReadyRows)]);
    inputs.push_back(kUnreadyRow[pattern_of(board, floor + ready)]);
    for (int x = 0; floor > 0 && x < kColumns; ++x) {
        inputs.push_back(kRise[x * (kMaxRise + 1) + std::min(board.height(x) - floor, kMaxRise)]);
    }
}

// Of the highest run of holes in a column that has one.
int hole_input(const Board& board, int x) {
    int y = kRows;
    while (!is_hole(board, x, y)) --y;
    int run = 1;
    while (run < kMaxHoleRun && is_hole(board, x, y - run)) ++run;
    const int cover = std::min(board.height(x) - 1 - y, kMaxCover);
    const auto open = [&](int side) { return side >= 0 && side < kColumns && board.height(side) <= y ? 1 : 0; };
    return kHole[((x * kMaxCover + cover - 1) * kMaxHoleRun + run - 1) * 4 + open(x - 1) + 2 * open(x + 1)];
}

void add_holes(const Board& board, std::vector<int>& inputs) {
    std::set<int> hole_rows;
    std::set<int> covering_rows;
    for (int x = 0, listed = 0; x < kColumns; ++x) {
        bool over_a_hole = false;
        for (int y = 0; y < kRows; ++y) {
            if (is_hole(board, x, y)) hole_rows.insert(y);
            if (over_a_hole && filled(board, x, y)) covering_rows.insert(y);
            over_a_hole = over_a_hole || is_hole(board, x, y);
        }
        if (over_a_hole && ++listed <= 8) inputs.push_back(hole_input(board, x));
    }
    if (hole_rows.empty()) return;

    const int top = *hole_rows.rbegin();
    int lid = 0;
    for (int x = 0; x < kColumns; ++x) lid = std::max(lid, is_hole(board, x, top) ? board.height(x) : 0);
    int missing = 0;
    for (int y = top + 1; y < lid; ++y) {
        for (int x = 0; x < kColumns; ++x) missing += filled(board, x, y) ? 0 : 1;
    }
    inputs.insert(inputs.end(), {kRowsWithHoles[std::ssize(hole_rows)], kTopHoleRow[pattern_of(board, top)],
                                 kCoveringRows[std::ssize(covering_rows)], kDigCells[std::min(missing, kMaxDigCells)]});
}

}  // namespace

std::vector<int> plain_value_inputs(const Board& board) {
    std::vector<int> inputs;
    add_surface(board, inputs);
    add_well(board, inputs);
    add_holes(board, inputs);
    return inputs;
}

}  // namespace longbar
