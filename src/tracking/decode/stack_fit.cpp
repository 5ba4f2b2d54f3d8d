#include "tracking/decode/stack_fit.hpp"

#include <algorithm>
#include <cmath>

#include "core/notation.hpp"
#include "tracking/cell_sets.hpp"

namespace longbar {

namespace {

constexpr int kMaxSmearCells = 8;
constexpr Column kSpawnRows = row_bit(0) | row_bit(1);

Board largest_cluster(Board cells) {
    Board largest;
    while (cells.cell_count() > largest.cell_count()) {
        const Board cluster = first_cluster(cells);
        if (cluster.cell_count() > largest.cell_count()) largest = cluster;
        cells = without(cells, cluster);
    }
    return largest;
}

std::optional<Placement> piece_in(const Board& cells) {
    if (cells.cell_count() != 4) return std::nullopt;
    Cells found;
    int count = 0;
    for (int x = 0; x < kColumns; ++x) {
        for (Column rest = cells.columns[x]; rest != 0; rest &= rest - 1) {
            found[count++] = {kRows - 1 - std::countr_zero(rest), x};
        }
    }
    return placement_of(found);
}

bool is_supported(const Board& cells, const Board& stack) {
    return rows_of(combined(cells, stack, [](Column cell, Column under) { return cell & (under << 1 | 1); })) != 0;
}

}  // namespace

StackFit fit_to(const FieldReading& reading, const Board& stack) {
    const Board wrong = without(differing(reading.lit, stack), either(reading.covered, both(reading.faint, stack)));
    const Board extra = without(wrong, stack);
    const int count = extra.cell_count();
    const bool at_top =
        count > 0 && count < 4 && ((rows_of(extra) & ~kSpawnRows) == 0 || rows_of(extra) == (kSpawnRows | row_bit(2)));
    const Board moving = at_top ? extra : largest_cluster(extra);
    const int moving_cells = std::min(moving.cell_count(), kMaxSmearCells);
    return {.errors = wrong.cell_count() - moving_cells,
            .moving_cells = moving_cells,
            .moving = moving,
            .piece = piece_in(moving),
            .at_top = at_top,
            .airborne = moving_cells >= 2 && !is_supported(moving, stack)};
}

double resemblance(const FieldReading& reading, const Board& stack) {
    constexpr double kCellsThatTell = 40;
    constexpr double kWorthAfterWrongCell = 0.7;
    const double size = std::min(without(stack, reading.covered).cell_count() / kCellsThatTell, 1.0);
    const StackFit fit = fit_to(reading, stack);
    return size * std::pow(kWorthAfterWrongCell, fit.errors + std::max(fit.moving_cells - 4, 0));
}

// Full rows empty from the centre outward. The field is then redrawn from the top, so each row is old or new.
StackFit fit_to_wipe(const FieldReading& reading, const Board& filled, const Board& stack) {
    const auto rows_unlike = [&](const Board& other) {
        return rows_of(without(differing(reading.lit, other), reading.covered));
    };
    Board mirrored = reading.lit;
    std::ranges::reverse(mirrored.columns);
    const Column full = filled.full_rows();
    const Column unlike_old = (rows_unlike(filled) & ~full) | (rows_unlike(mirrored) & full);
    return {.errors = std::popcount(unlike_old & rows_unlike(stack)), .wiping = rows_unlike(filled) != 0};
}

std::optional<Placement> resting_above_top(const Board& stack, Piece piece, const Board& showing) {
    for (int turns = 0; turns < orientation_count(piece); ++turns) {
        for (int x = 0; x < kColumns; ++x) {
            for (const int y : {0, 1}) {
                const Placement place = spawn_placement(piece).turned(turns).moved(x - spawn_placement(piece).x, y);
                if (stack.rests(place) && rows_of(differing(cells_of(place), showing)) == 0) return place;
            }
        }
    }
    return std::nullopt;
}

std::vector<Placement> resting_places(const Board& stack) {
    std::vector<Placement> places;
    const int highest = std::max(kRows - stack.max_height() - 2, 0);
    for (int orientation = 0; orientation < kOrientationCount; ++orientation) {
        for (int x = 0; x < kColumns; ++x) {
            Placement place{static_cast<Orientation>(orientation), static_cast<std::int8_t>(x), kRows - 1};
            for (bool room_below = false; place.y >= highest; --place.y) {
                const bool room = stack.fits(place);
                if (room && !room_below) places.push_back(place);
                room_below = room;
            }
        }
    }
    return places;
}

}  // namespace longbar
