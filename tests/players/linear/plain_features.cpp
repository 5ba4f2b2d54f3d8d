#include "players/linear/plain_features.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/drops.hpp"

namespace longbar {

namespace {

using Values = std::map<std::string, double>;

// Rows count from the floor here. The walls and the floor are filled, and higher than any stack.
struct Grid {
    Board board;

    bool filled(int x, int y) const {
        return x < 0 || x >= kColumns || y < 0 || (y < kRows && board.filled(kRows - 1 - y, x));
    }
    int height(int x) const { return x < 0 || x >= kColumns ? 100 : board.height(x); }
    int step(int x) const { return height(x + 1) - height(x); }
    bool hole(int x, int y) const { return !filled(x, y) && y < height(x); }
    bool well(int x, int y) const { return !filled(x, y) && filled(x - 1, y) && filled(x + 1, y); }

    bool has_hole(int y) const {
        bool found = false;
        for (int x = 0; x < kColumns; ++x) found = found || hole(x, y);
        return found;
    }

    // The drops that leave no hole, had the board no ceiling.
    int fits(Piece piece) const {
        int count = 0;
        for (const Move move : straight_drops({}, piece)) {
            const Cells cells = dropped(board, move.placement.orientation, move.placement.x).cells();
            count += std::ranges::all_of(cells, [&](Cell cell) {
                return kRows - 1 - cell.row == height(cell.column) ||
                       std::ranges::count(cells, Cell{cell.row + 1, cell.column}) == 1;
            });
        }
        return count;
    }
};

void count_cells(const Grid& grid, int height, Values& values) {
    for (int x = 0; x <= kColumns; ++x) {
        for (int y = 0; y < height; ++y) values["row_transitions"] += grid.filled(x - 1, y) != grid.filled(x, y);
    }
    for (int x = 0; x < kColumns; ++x) {
        int run = 0;
        int shaft = 0;
        bool hole_below = false;
        for (int y = 0; y <= kRows; ++y) {
            values["column_transitions"] += grid.filled(x, y - 1) != grid.filled(x, y);
            values["holes"] += grid.hole(x, y);
            values["hole_depth"] += hole_below && grid.filled(x, y);
            hole_below = hole_below || grid.hole(x, y);
            run = grid.filled(x, y) ? 0 : run + 1;
            values["wells_a"] += grid.well(x, y) ? run : 0;
            if (grid.well(x, y)) shaft = run;
            if (!grid.filled(x, y) && y < kRows) continue;
            values["wells_b"] += shaft * (shaft + 1) / 2.0;
            shaft = 0;
        }
        values["columns_with_holes"] += hole_below;
    }
}

void count_digging(const Grid& grid, Values& values) {
    int top_hole = 0;
    for (int y = 0; y < kRows; ++y) {
        values["rows_with_holes"] += grid.has_hole(y);
        if (grid.has_hole(y)) top_hole = y + 1;
    }
    int lid = 0;
    for (int x = 0; x < kColumns; ++x) lid = std::max(lid, grid.hole(x, top_hole - 1) ? grid.height(x) : 0);
    int next_line = 0;
    while (grid.has_hole(next_line)) ++next_line;
    values["any_hole"] = top_hole > 0;
    values["top_hole_height"] = top_hole;
    values["top_lid"] = lid - top_hole;
    for (int x = 0; x < kColumns; ++x) {
        values["cells_to_uncover"] += std::max(lid - grid.height(x), 0) / 4.0;
        values["cells_under_top_hole"] += std::max(top_hole - grid.height(x), 0);
        values["next_line_cells"] += !grid.filled(x, next_line);
        values["next_line_gaps"] += !grid.filled(x, next_line) && grid.filled(x - 1, next_line);
    }
}

void count_heights(const Grid& grid, int ceiling, Values& values) {
    int total = 0;
    int lowest = kRows;
    int black = 0;
    int low_pairs = 0;
    for (int x = 0; x < kColumns; ++x) {
        total += grid.height(x);
        lowest = std::min(lowest, grid.height(x));
        for (int y = 0; y < grid.height(x); ++y) black += (x + y) % 2 == 0 ? 1 : -1;
        for (const int rows : {1, 2, 4, 6}) {
            values["ceiling_" + std::to_string(rows)] += std::max(grid.height(x) - (ceiling - rows), 0);
        }
        low_pairs += std::max(grid.height(x), grid.height(x + 1)) + 3 <= ceiling;
    }
    for (int x = 0; x < kColumns; ++x) values["spread"] += std::abs(grid.height(x) - total / 10.0);
    values["total_height"] = total;
    values["max_height"] = grid.board.max_height();
    values["min_height"] = lowest;
    values["parity"] = std::abs(black);
    values["low_pairs"] = std::min(low_pairs, 3);
    values["edge_heights"] = grid.height(0) + grid.height(9);
    values["second_heights"] = grid.height(1) + grid.height(8);
    values["third_heights"] = grid.height(2) + grid.height(7);
    for (const int depth : {grid.step(0), -grid.step(8)}) {
        values["edge_dip_depth"] += std::max(depth, 0);
        values["edge_dips_2"] += depth >= 2;
        values["edges_level"] += depth == 0;
        values["edges_one_up"] += depth == -1;
        values["edges_one_down"] += depth == 1;
    }
}

void count_shapes(const Grid& grid, Values& values) {
    std::set<int> small_steps;
    for (int x = 0; x < kColumns; ++x) {
        const int onto = grid.step(x - 1);
        const int off = grid.step(x);
        const bool inner = x + 1 < kColumns;
        if (std::abs(off) <= 2) small_steps.insert(off);
        values["bumpiness"] += inner ? std::abs(off) : 0;
        for (const int size : {1, 2, 3}) {
            values["steps_" + std::to_string(size)] += inner && std::abs(off) >= size;
            values["dips_" + std::to_string(size)] += onto <= -size && off >= size;
            if (size < 3) values["peaks_" + std::to_string(size)] += onto >= size && off <= -size;
        }
        values["pits_1"] += onto < 0 && off == 0 && grid.step(x + 1) > 0;
        values["pits_2"] += inner && onto <= -2 && grid.step(x + 1) >= 2;
        values["notches"] += onto == -1 && off == 1;
        values["stairs"] += onto == off && std::abs(off) == 1;
        values["flats"] += onto == 0 && off == 0;
        values["sz_beds"] += (onto == 0 && off == 1) || (onto == -1 && off == 0);
        values["jl_hooks"] += (onto == 0 && off == -1) || (onto == 1 && off == 0);
    }
    values["diversity"] = static_cast<double>(small_steps.size());
    values["more_dips_2"] = std::max(values["dips_2"] - 1, 0.0);
    values["more_dips_3"] = std::max(values["dips_3"] - 1, 0.0);
}

void count_fits(const Grid& grid, Values& values) {
    PerPiece<int> fits{};
    for (const Piece piece : kPieces) fits[index_of(piece)] = grid.fits(piece);
    const auto at_least = [&](int places, Piece piece) { return fits[index_of(piece)] >= places ? 1 : 0; };
    values["o_fits"] = at_least(1, Piece::O);
    values["o_fits_twice"] = at_least(2, Piece::O);
    values["sz_fit"] = at_least(1, Piece::S) + at_least(1, Piece::Z);
    values["sz_fit_twice"] = at_least(2, Piece::S) + at_least(2, Piece::Z);
    values["jl_fit"] = at_least(1, Piece::J) + at_least(1, Piece::L);
    values["t_fits"] = at_least(1, Piece::T);
    values["more_misfits"] = std::max(static_cast<int>(std::ranges::count(fits, 0)) - 1, 0);
}

}  // namespace

Values plain_features(const Board& before, Placement placement, int height) {
    const Cells cells = placement.cells();
    Grid grid{before};
    grid.board.add(placement);
    const Column full = grid.board.full_rows();
    grid.board.remove_rows(full);

    Values values;
    values["landing_height"] = kRows - 1 - (cells.front().row + cells.back().row) / 2.0;
    values["high_landing"] = std::max(kRows - cells.front().row - (height - 4), 0);
    values["lines"] = std::popcount(full);
    for (const Cell cell : cells) values["eroded_cells"] += (full & row_bit(cell.row)) != 0 ? values["lines"] : 0;
    count_cells(grid, height, values);
    count_digging(grid, values);
    count_heights(grid, height, values);
    count_shapes(grid, values);
    count_fits(grid, values);
    return values;
}

}  // namespace longbar
