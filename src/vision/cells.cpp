#include "vision/cells.hpp"

#include <algorithm>
#include <cmath>

#include "tracking/cell_sets.hpp"
#include "vision/rects.hpp"

namespace longbar {

namespace {

constexpr float kBrightestBlack = 80;
constexpr float kFaintestBlock = 20;  // above black

struct Levels {
    std::array<float, kCells> glow;
    float black = 0;
    float threshold = 0;
};

// The threshold follows the dimmer of the level's colours. The sample takes in the glint, which dark blocks have too.
Levels levels_of(const Frame& frame, Rect field) {
    Levels levels;
    for (int cell = 0; cell < kCells; ++cell) {
        levels.glow[cell] =
            frame.glow(part_of_cell(field, cell / kColumns, cell % kColumns, {1.25F, 1.25F, 4.5F, 4.5F}));
    }
    auto sorted = levels.glow;
    std::ranges::sort(sorted);
    levels.black = std::min(sorted[kRows / 2], kBrightestBlack);  // every row has an empty cell
    const auto* first = std::ranges::upper_bound(sorted, levels.black + 2 * kFaintestBlock);
    const float dim = first == sorted.end() ? 0 : first[(sorted.end() - first) / 6] - levels.black;
    levels.threshold = levels.black + std::clamp(0.42F * dim, kFaintestBlock, 3 * kFaintestBlock);
    return levels;
}

// On a dark capture a maroon block is little brighter than a blurred hole among white ones, but it has its glint.
bool is_dark_block(const Frame& frame, Rect field, const Levels& levels, int row, int column) {
    const auto above_black = [&](int y, int x) {
        return y >= 0 && y < kRows && x >= 0 && x < kColumns ? levels.glow[y * kColumns + x] - levels.black : 0;
    };
    const float spill = 0.02F * (above_black(row - 1, column) + above_black(row + 1, column) +
                                 above_black(row, column - 1) + above_black(row, column + 1));
    if (above_black(row, column) < std::max(kFaintestBlock + spill, 0.4F * (levels.threshold - levels.black)))
        return false;
    const auto luma = [&](Rect part) { return frame.luma(part_of_cell(field, row, column, part)); };
    return luma({1, 1, 2, 2}) > luma({3.5F, 3.5F, 2.5F, 2.5F}) + 8;
}

Board lit_of(const Frame& frame, Rect field, const Levels& levels) {
    Board lit;
    for (int row = 0; row < kRows; ++row) {
        for (int column = 0; column < kColumns; ++column) {
            const bool bright = levels.glow[row * kColumns + column] > levels.threshold;
            if (bright || is_dark_block(frame, field, levels, row, column)) lit.fill(row, column);
        }
    }
    return lit;
}

// A grid that is twice or three times too wide also has dark lines round its cells, but it has them inside too.
float darkest_line_inside(const Frame& frame, Rect cell) {
    float darkest = 255;
    for (int strip = 0; strip < 10; ++strip)
        darkest = std::min(darkest, frame.glow(part_of(cell, 24, 8, {6.0F + strip, 1.25F, 1, 4.5F})));
    return darkest;
}

}  // namespace

LitCells lit_cells(const Frame& frame, Rect field) {
    const Levels levels = levels_of(frame, field);
    LitCells cells{lit_of(frame, field, levels)};
    const float faint = levels.black + std::max(0.75F * kFaintestBlock, 0.4F * (levels.threshold - levels.black));
    for (int cell = 0; cell < kCells; ++cell) {
        if (levels.glow[cell] > faint) cells.faint.fill(cell / kColumns, cell % kColumns);
    }
    cells.faint = without(cells.faint, cells.lit);
    return cells;
}

Inspection inspect_field(const Frame& frame, Rect field) {
    const Levels levels = levels_of(frame, field);
    Inspection found{.lit = lit_of(frame, field, levels), .black = levels.black};
    float bodies = 0;
    float lines_across = 0;
    float lines_down = 0;
    float top_row_lines = 0;
    float outlined = 0;
    for (int row = 0; row < kRows; ++row) {
        for (int column = 0; column < kColumns; ++column) {
            const auto glow = [&](Rect part) {
                return frame.glow(part_of_cell(field, row, column, part)) - levels.black;
            };
            // The quarter with the glint is left out.
            const auto [least, most] =
                std::minmax({glow({3.5F, 1, 2.5F, 2.5F}), glow({1, 3.5F, 2.5F, 2.5F}), glow({3.5F, 3.5F, 2.5F, 2.5F})});
            if (!found.lit.filled(row, column)) {
                if (most > 1.5F * (levels.threshold - levels.black)) found.junk.fill(row, column);
                continue;
            }
            (least > 0.5F * most ? found.blocks : found.junk).fill(row, column);
            const float body = levels.glow[row * kColumns + column] - levels.black;
            // The lines next to the walls are left out too.
            const float beside =
                std::max(column > 0 ? glow({-1, 1, 1, 5}) : 0, column < kColumns - 1 ? glow({7, 1, 1, 5}) : 0) / body;
            const float over =
                std::max(row > 0 ? glow({1, -1, 5, 1}) : 0, row < kRows - 1 ? glow({1, 7, 5, 1}) : 0) / body;
            if (row == 0) top_row_lines += 1 - beside;
            if (!found.blocks.filled(row, column)) continue;
            bodies += 1;
            lines_across += 1 - std::min(beside, 1.0F);
            lines_down += 1 - std::min(over, 1.0F);
            const float inside = darkest_line_inside(frame, part_of_cell(field, row, column)) - levels.black;
            outlined += std::max(beside, over) < 0.95F && inside > 0.65F * least ? 1 : 0;
        }
    }
    found.lattice = std::min(lines_across, lines_down) / std::max(bodies, 1.0F);
    found.outlined = outlined / std::max(bodies, 1.0F);
    found.curtain = (found.lit.full_rows() & row_bit(0)) != 0 && top_row_lines < 0.1F * kColumns;
    return found;
}

bool Inspection::is_field() const {
    constexpr int kFewestBlocks = 3;
    constexpr int kMostCellsAloft = 9;  // a falling piece, and a next piece that is drawn inside the field
    constexpr Column kLetteredRows = row_bit(0) | row_bit(1) | row_bit(2);
    Board overlay;
    overlay.columns.fill(kLetteredRows);
    const int count = blocks.cell_count();
    const Board aloft = without(without(lit, below_first_empty_row(lit)), overlay);
    const bool of_blocks = count >= kFewestBlocks && black < kBrightestBlack && lattice > 0.1F && outlined > 0.55F;
    const bool clean = !curtain && without(junk, overlay).cell_count() <= 1 + count / 6;
    const bool stacked = aloft.cell_count() <= kMostCellsAloft || outlined > 0.9F;
    return of_blocks && clean && stacked && std::popcount(lit.full_rows()) <= 4;
}

float Inspection::quality() const { return lattice - 0.02F * static_cast<float>(junk.cell_count()); }

}  // namespace longbar
