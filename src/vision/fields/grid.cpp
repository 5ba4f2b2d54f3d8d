#include "vision/fields/grid.hpp"

#include <algorithm>
#include <cmath>

#include "tracking/cell_sets.hpp"
#include "vision/geometry/rects.hpp"

namespace longbar {

namespace {

constexpr float kFewestWholeRows = 19.45F;  // a grid that is off by less still reads its cells
constexpr float kFewestRowsWithoutFloor = 19.85F;
constexpr int kHopeless = 40;  // cells of junk
constexpr int kJunkBesideAField = 4;
constexpr float kUpright = 0.015F;  // how far a corner may be from square, as a share of the width

// How far things are trusted to be right, in cells.
constexpr float kBlockError = 0.08F;
constexpr float kMarginError = 0.25F;
constexpr float kCornerError = 0.1F;
constexpr float kSettledError = 0.05F;
constexpr float kUnknown = 3;

Point cell_size(Rect field) { return {field.width / kColumns, field.height / kRows}; }

void add_move(WarpFit& fit, Rect field, Point at, Point move, Point error) {
    const Point size = cell_size(field);
    fit.add(at, {1 / size.x, 0}, move.x, 1 / (error.x * error.x));
    fit.add(at, {0, 1 / size.y}, move.y, 1 / (error.y * error.y));
}

// The warp that brings the grid to its blocks, against corners that are held with the given errors.
Warp correction(Rect field, const CellReadings& readings, bool upright, float corner_error, float top_error) {
    WarpFit fit(field);
    for (const Point corner : corners_of(field))
        add_move(fit, field, corner, {}, {corner_error, corner.y == field.y ? top_error : corner_error});
    const auto blocks = static_cast<float>(std::ranges::count(readings, CellKind::Block, &CellReading::kind));
    // Blocks of one kind err alike, so many of them are worth less than their number.
    const float error = kBlockError * std::sqrt(1 + blocks / 40);
    for (int cell = 0; cell < kCells; ++cell) {
        const CellReading& reading = readings[cell];
        const bool scrap = has_cell(kPanelCorners, cell) && reading.centred < 0.3F;
        if (reading.block < 0.7F || scrap) continue;
        const auto doubt = [&](float offset) { return error * (std::abs(offset) > 0.35F ? 4 : 1); };
        const Rect tile = tile_at(field, cell);
        add_move(fit, field, {middle_x(tile), middle_y(tile)}, reading.offset,
                 {doubt(reading.offset.x), doubt(reading.offset.y)});
    }
    return fit.solve(upright);
}

// The margins between walls and blocks are in cells. The last dark line of the grid is part of them.
Rect inside_margins(Rect walls, Point margin) {
    constexpr float kLine = 0.125F;
    return part_of(walls, kColumns - kLine + 2 * margin.x, kRows - kLine + 2 * margin.y,
                   {margin.x, margin.y, kColumns, kRows});
}

Rect with_height(Rect field, float height) { return {field.x, field.bottom() - height, field.width, height}; }

class GridFitter {
public:
    GridFitter(const Frame& frame, const Well& well) : frame_(frame), well_(well) {
        const Quad& quad = well.inside;
        const Point across = (quad[1] - quad[0] + quad[2] - quad[3]) * 0.5F;
        const Point down = (quad[3] - quad[0] + quad[2] - quad[1]) * 0.5F;
        const float skew = std::max({std::abs(quad[0].x - quad[3].x), std::abs(quad[1].x - quad[2].x),
                                     std::abs(quad[0].y - quad[1].y), std::abs(quad[2].y - quad[3].y)});
        upright_ = skew < kUpright * across.x;
        const Point middle = (quad[0] + quad[1] + quad[2] + quad[3]) * 0.25F;
        walls_ = centred({middle.x, middle.y, 0, 0}, length_of(across), length_of(down));
        if (!upright_) warp_ = Warp::between(walls_, quad);
    }

    Grid fit() {
        Trial best = trial(inside_margins(walls_, {0.15F, 0.15F}), warp_);
        if (best.grid.cells.lit.cell_count() + best.grid.cells.junk.cell_count() < 2) return best.grid;
        if (best.grid.cells.junk.cell_count() > kHopeless + 4 * best.grid.cells.lit.cell_count()) return best.grid;
        const auto consider = [&](Trial other, float handicap) {
            if (other.grid.cells.quality() > best.grid.cells.quality() + handicap) best = other;
        };
        const auto is_good = [&] { return best.grid.cells.proves_a_field() && best.grid.cells.centred > 0.8F; };
        consider(with_even_margins(best), -1);
        if (!is_good()) consider(with_even_margins(trial(inside_margins(walls_, {0.5F, 0.5F}), warp_)), 1.5F);
        const Rect square = with_height(best.grid.field, 2 * best.grid.field.width);
        if (!is_good() && std::abs(square.height / best.grid.field.height - 1) > 0.1F)
            consider(settled(trial(square, warp_), true, kMarginError, kUnknown), 1);
        if (best.grid.cells.quality() < 1) return best.grid;
        if (const auto error = row_height_error(best.readings, 8); std::abs(error.value_or(0)) > 0.03F) {
            const Rect resized = with_height(best.grid.field, best.grid.field.height * (1 + *error));
            consider(settled(trial(resized, warp_), true, kMarginError, kUnknown),
                     0.02F * best.grid.cells.lit.cell_count());
        }
        // A panel that opens into the well makes it too high. The floor still tells which row is which.
        if (const Rect field = best.grid.field; walls_.bottom() - field.bottom() > field.height / kRows / 2) {
            const float rows = std::round((walls_.bottom() - field.bottom()) / field.height * kRows);
            consider(trial(cells_at(field, {0, rows, kColumns, kRows}), best.grid.warp), 1);
        }
        // Without one of its walls, a well may take in something beside the field and leave out an empty column.
        for (const auto& [edge, step] : {std::pair(0, 1.0F), {kColumns - 1, -1.0F}}) {
            const FieldCells& cells = best.grid.cells;
            if (cells.firm.columns[edge] != 0 || std::popcount(cells.junk.columns[edge]) < kJunkBesideAField) continue;
            consider(trial(cells_at(best.grid.field, {step, 0, kColumns, kRows}), best.grid.warp), 1);
        }
        if (!upright_) consider(settled(best, false, kCornerError, kCornerError), 0);
        return best.grid;
    }

private:
    struct Trial {
        Grid grid;
        CellReadings readings;
    };

    Trial trial(Rect field, const Warp& warp) const {
        const CellReadings readings = read_cells({frame_, warp}, field);
        return {{field, warp, well_, FieldCells(readings)}, readings};
    }

    Trial settled(const Trial& start, bool upright, float corner_error, float top_error) const {
        const Grid& grid = start.grid;
        const Warp move = correction(grid.field, start.readings, upright, corner_error, top_error);
        return upright ? trial(bounds_of(move(grid.field)), grid.warp) : trial(grid.field, grid.warp.after(move));
    }

    // The stack shows the margin at the floor, and the one at the top is likely to be the same.
    Trial with_even_margins(const Trial& start) const {
        if (start.grid.cells.lit.cell_count() < 2) return start;
        const Rect field = start.grid.field;
        const Rect moved = bounds_of(correction(field, start.readings, true, kMarginError, kMarginError)(field));
        const Point size = cell_size(moved);
        const bool stacked = below_first_empty_row(start.grid.cells.lit) != Board{};
        const float gap = stacked ? walls_.bottom() - moved.bottom() + size.y / 8 : moved.y - walls_.y;
        const Rect even = inside_margins(walls_, {(walls_.width - moved.width) / size.x / 2 + 1 / 16.0F, gap / size.y});
        const Rect guess{moved.x, even.y, moved.width, even.height};
        return settled(trial(guess, start.grid.warp), true, kMarginError, kMarginError);
    }

    const Frame& frame_;
    Well well_;
    bool upright_;
    Rect walls_;
    Warp warp_;
};

}  // namespace

bool Grid::is_cut_off(const Frame& frame) const {
    const Warp back = warp.inverse();
    const float row = field.height / kRows;
    const float rows = (field.bottom() - (back(well.inside[0]).y + back(well.inside[1]).y) / 2) / row;
    const Rect seen = bounds_of(well.inside);
    // Where the picture ends in place of the floor, a grid of 20 rows is easily squeezed into fewer.
    const bool floorless = seen.y > row && seen.bottom() > frame.bounds().bottom() - row / 4;
    if (well.open_top || rows > (floorless ? kFewestRowsWithoutFloor : kFewestWholeRows)) return false;
    // The floor still tells which row is which.
    return rows < kFewestWholeRows - 1 || seen.y > row || seen.bottom() > frame.bounds().bottom() - row / 4;
}

Grid fit_grid(const Frame& frame, const Well& well) {
    Grid grid = GridFitter(frame, well).fit();
    grid.blocks_outside = grid.cells.proves_a_field() && has_blocks_outside({frame, grid.warp}, grid.field);
    return grid;
}

bool has_blocks_outside(const FlatFrame& screen, Rect field) {
    const Rect seen = bounds_of(screen.warp.inverse()(screen.frame.bounds()));
    const auto goes_on = [&](Point first, Point step, int count) {
        std::vector<Rect> tiles(count);
        for (int i = 0; i < count; ++i) tiles[i] = cells_at(field, {first.x + i * step.x, first.y + i * step.y, 1, 1});
        std::erase_if(tiles, [&](Rect tile) { return shared_area(tile, seen) < 0.7F * area_of(tile); });
        const std::vector<CellReading> outside = read_tiles(screen, tiles);
        const auto is_in_step = [](const CellReading& cell) { return cell.block > 0.9F && cell.centred > 0.7F; };
        // A wall of blocks has no gap.
        return std::ranges::any_of(outside, is_in_step) &&
               std::ranges::count(outside, CellKind::Empty, &CellReading::kind) > 0;
    };
    return goes_on({-1, 0}, {0, 1}, kRows) || goes_on({kColumns, 0}, {0, 1}, kRows) ||
           goes_on({0, kRows}, {1, 0}, kColumns);
}

std::optional<float> row_height_error(const CellReadings& readings, int fewest_pairs) {
    float total = 0;
    int pairs = 0;
    for (int cell = kColumns; cell < kCells; ++cell) {
        const CellReading& upper = readings[cell - kColumns];
        if (std::min(upper.block, readings[cell].block) < 0.7F || has_cell(kPanelCorners, cell - kColumns)) continue;
        const float step = readings[cell].offset.y - upper.offset.y;
        total += std::clamp(step - std::round(step), -0.25F, 0.25F);
        ++pairs;
    }
    return pairs < fewest_pairs ? std::nullopt : std::optional(total / pairs);
}

void nudge_grid(FieldLayout& layout, const CellReadings& readings) {
    constexpr float kWorthMoving = 0.03F;  // of a cell
    const bool upright = layout.warp.m[1] == 0 && layout.warp.m[3] == 0;
    const Warp move = correction(layout.field, readings, upright, kSettledError, kSettledError);
    if (!(farthest_move(move, layout.field) > kWorthMoving * cell_size(layout.field).x)) return;
    if (upright) {
        layout.field = bounds_of(move(layout.field));
        return;
    }
    layout.warp = layout.warp.after(move);
    const Warp back = move.inverse();
    const auto keep = [&](Rect& rect) {
        const Point middle = back(Point{middle_x(rect), middle_y(rect)});
        rect = centred({middle.x, middle.y, 0, 0}, rect.width, rect.height);
    };
    if (layout.next) keep(*layout.next);
    for (auto& boxes : layout.counters) {
        for (NumberBox& box : boxes) keep(box.rect);
    }
}

}  // namespace longbar
