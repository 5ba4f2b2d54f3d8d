#include "players/value/inputs.hpp"

#include <algorithm>
#include <limits>

namespace longbar {

namespace {

using namespace value_input;

constexpr int kMaxHolesListed = 8;

// The board's columns, padded with empty ones to whole vector registers.
constexpr int kLanes = 12;
using Columns = std::array<Column, kLanes>;
using Heights = std::array<int, kLanes>;

// height_of, read from a float's exponent: every CPU converts several lanes at once, and few can count their zeros.
constexpr int height_by_exponent(Column column) {
    constexpr int kFractionBits = 23;
    constexpr int kExponentBias = 127;
    return (std::bit_cast<int>(static_cast<float>(static_cast<int>(2 * column + 1))) >> kFractionBits) - kExponentBias;
}
static_assert(height_by_exponent(0) == 0 && height_by_exponent(0b101) == 3 &&
              height_by_exponent(kVisibleRows) == kRows);

// A mask that stands in for a branch, so that the loop round it vectorises.
constexpr Column all_bits_if(bool condition) { return -Column{condition}; }

// The row that lies `height` rows above the floor, with a bit for each column.
int row_pattern(const Columns& columns, int height) {
    static constexpr std::array<int, kLanes> kBits{1, 2, 4, 8, 16, 32, 64, 128, 256, 512};
    int pattern = 0;
    for (int column = 0; column < kLanes; ++column) {
        pattern |= all_bits_if(((columns[column] >> height) & 1) != 0) & kBits[column];
    }
    return pattern;
}

void add_surface(const Heights& heights, ActiveInputs& inputs) {
    std::array<int, kColumns - 1> steps;
    for (int column = 0; column < kColumns - 1; ++column) {
        steps[column] = std::min(std::max(heights[column + 1] - heights[column], -kMaxStep), kMaxStep) + kMaxStep;
    }
    for (int column = 0; column < kColumns; ++column) inputs.add(kHeight[column * (kRows + 1) + heights[column]]);
    for (int left = 0; left < kColumns - 3; ++left) {
        inputs.add(kSurface[((left * kSteps + steps[left]) * kSteps + steps[left + 1]) * kSteps + steps[left + 2]]);
    }
}

void add_well(const Columns& columns, const Heights& heights, ActiveInputs& inputs) {
    // A key holds the height above the column's number, so that one minimum finds both.
    constexpr int kKeyStep = 16;
    int lowest = (kRows + 1) * kKeyStep;
    for (int column = 0; column < kColumns; ++column) lowest = std::min(lowest, heights[column] * kKeyStep + column);
    const int well = lowest % kKeyStep;
    const int floor = lowest / kKeyStep;
    Column ready_rows = kVisibleRows;
    for (int column = 0; column < kColumns; ++column) ready_rows &= columns[column] | all_bits_if(column == well);
    const int ready = std::countr_one(ready_rows >> floor);
    inputs.add(kWell[well * (kMaxReadyRows + 1) + std::min(ready, kMaxReadyRows)]);
    inputs.add(kUnreadyRow[row_pattern(columns, floor + ready)]);
    if (floor == 0) return;
    for (int column = 0; column < kColumns; ++column) {
        inputs.add(kRise[column * (kMaxRise + 1) + std::min(heights[column] - floor, kMaxRise)]);
    }
}

int hole_input(const Heights& heights, int column, Column holes) {
    const int top = height_of(holes);
    const int run = std::countl_one(holes << (std::numeric_limits<Column>::digits - top));  // from the top hole down
    const int cover = std::min(heights[column] - top, kMaxCover);
    const int open_left = column > 0 && heights[column - 1] < top ? 1 : 0;
    const int open_right = column + 1 < kColumns && heights[column + 1] < top ? 2 : 0;
    return kHole[((column * kMaxCover + cover - 1) * kMaxHoleRun + std::min(run, kMaxHoleRun) - 1) * 4 + open_left +
                 open_right];
}

void add_holes(const Columns& columns, const Heights& heights, ActiveInputs& inputs) {
    std::array<Column, kColumns> holes;
    Column rows_with_holes = 0;
    unsigned columns_with_holes = 0;
    for (int column = 0; column < kColumns; ++column) {
        holes[column] = columns[column] ^ ((Column{1} << heights[column]) - 1);
        rows_with_holes |= holes[column];
        columns_with_holes |= unsigned{holes[column] != 0} << column;
    }
    if (rows_with_holes == 0) return;

    const int top = height_of(rows_with_holes);
    Column covering = 0;
    Column covering_top = 0;
    for (int listed = 0; columns_with_holes != 0; columns_with_holes &= columns_with_holes - 1) {
        const int column = std::countr_zero(columns_with_holes);
        const Column above = columns[column] & (~Column{0} << std::countr_zero(holes[column]));
        covering |= above;
        covering_top |= (holes[column] >> (top - 1)) != 0 ? columns[column] : 0;
        if (listed++ < kMaxHolesListed) inputs.add(hole_input(heights, column, holes[column]));
    }
    // Each column is solid from the highest hole up to its height, so the missing cells follow from the heights.
    const int cover_top = height_of(covering_top);
    int dig_cells = 0;
    for (int column = 0; column < kColumns; ++column) {
        dig_cells += cover_top - std::min(std::max(heights[column], top), cover_top);
    }

    inputs.add(kRowsWithHoles[std::popcount(rows_with_holes)]);
    inputs.add(kTopHoleRow[row_pattern(columns, top - 1)]);
    inputs.add(kCoveringRows[std::popcount(covering)]);
    inputs.add(kDigCells[std::min(dig_cells, kMaxDigCells)]);
}

}  // namespace

void add_board_inputs(const Board& board, ActiveInputs& inputs) {
    Columns columns{};
    Heights heights;
    for (int column = 0; column < kColumns; ++column) columns[column] = board.columns[column] & kVisibleRows;
    for (int column = 0; column < kLanes; ++column) heights[column] = height_by_exponent(columns[column]);
    add_surface(heights, inputs);
    add_well(columns, heights, inputs);
    add_holes(columns, heights, inputs);
}

}  // namespace longbar
