#include "screen/cells.hpp"

#include <algorithm>
#include <cmath>

#include "records/cell_sets.hpp"
#include "screen/rects.hpp"

namespace longbar {

namespace {

constexpr float kBrightestBlack = 80;
constexpr float kFaintestBlock = 20;  // above black
constexpr Column kOverlayRows = row_bit(0) | row_bit(1) | row_bit(2);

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

// Brightness along one axis of a box, and a little beyond it.
class Profile {
public:
    Profile(const Frame& frame, Rect box, bool across) : cells_(across ? kColumns : kRows), sums_(1) {
        const int count = cells_ * kSamplesPerCell;
        std::vector<float> values(count);
        for (int i = 0; i < count; ++i) {
            const auto at = static_cast<float>(i);
            values[i] = frame.glow(across ? part_of(box, count, 1, {at, 0.01F, 1, 0.98F})
                                          : part_of(box, 1, count, {0.02F, at, 0.96F, 1}));
        }
        // Outside the box, and where the walls shine in, it counts as dark.
        const float black = *std::ranges::min_element(values);
        for (int i = 1; i >= 0; --i) {
            values[i] = std::min(values[i], values[i + 1]);
            values[count - 1 - i] = std::min(values[count - 1 - i], values[count - 2 - i]);
        }
        for (const float value : values) sums_.push_back(sums_.back() + value - black);
    }

    // In cells: how far the grid's two ends lie inside the box.
    struct Margins {
        float start = 0;
        float end = 0;
    };

    // A coarse search, and then a fine one round its result.
    Margins margins() const {
        float strongest = 1;
        return best_near(best_near({0.24F, 0.24F}, 0.1F, 6, strongest), 0.03F, 3, strongest);
    }

private:
    static constexpr int kSamplesPerCell = 12;

    Margins best_near(Margins middle, float step, int reach, float& strongest) const {
        std::vector<std::pair<Margins, float>> tried;
        for (int i = -reach; i <= reach; ++i) {
            for (int j = -reach; j <= reach; ++j) {
                const Margins margins{middle.start + i * step, middle.end + j * step};
                tried.emplace_back(margins, contrast(margins.start, margins.end));
                strongest = std::max(strongest, tried.back().second);
            }
        }
        // A grid is likely to be centred and close to its walls. Its last black line is part of the margin one sees.
        const auto score = [&](const std::pair<Margins, float>& trial) {
            const float lopsided = trial.first.start - trial.first.end - 0.1F;
            const float loose = trial.first.start + trial.first.end - 0.1F;
            return trial.second / strongest - 0.5F * lopsided * lopsided - (loose < 0 ? 1.5F : 0.15F) * loose * loose;
        };
        return std::ranges::max(tried, {}, score).first;
    }

    float sum_to(float cells) const {
        const float at = std::clamp(cells * kSamplesPerCell, 0.0F, static_cast<float>(sums_.size()) - 1.001F);
        const auto index = static_cast<std::size_t>(at);
        return sums_[index] + (at - index) * (sums_[index + 1] - sums_[index]);
    }

    // Blocks, less the lines on both sides of them.
    float contrast(float start, float end) const {
        const float pitch = (cells_ - start - end) / cells_;
        const auto mean = [&](float from, float to) {
            return (sum_to(start + to * pitch) - sum_to(start + from * pitch)) / ((to - from) * pitch);
        };
        float total = (mean(-0.1875F, 0.0625F) - mean(cells_ - 0.1875F, cells_ + 0.0625F)) / -2;
        for (int cell = 0; cell < cells_; ++cell)
            total += mean(cell + 0.125F, cell + 0.75F) - mean(cell + 0.8125F, cell + 1.0625F);
        return total;
    }

    int cells_;
    std::vector<float> sums_;
};

}  // namespace

Rect part_of_cell(Rect field, int row, int column, Rect eighths) {
    return part_of(field, 8 * kColumns, 8 * kRows,
                   {8.0F * column + eighths.x, 8.0F * row + eighths.y, eighths.width, eighths.height});
}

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
    Board overlay;
    overlay.columns.fill(kOverlayRows);
    const int count = blocks.cell_count();
    const Board aloft = without(without(lit, below_first_empty_row(lit)), overlay);
    return count >= 3 && black < kBrightestBlack && lattice > 0.1F && outlined > 0.55F && !curtain &&
           without(junk, overlay).cell_count() <= 1 + count / 6 && (aloft.cell_count() <= 9 || outlined > 0.9F) &&
           std::popcount(lit.full_rows()) <= 4;
}

float Inspection::quality() const { return lattice - 0.02F * static_cast<float>(junk.cell_count()); }

Rect fit_grid(const Frame& frame, Rect box) {
    const auto [left, right] = Profile(frame, box, true).margins();
    const auto [top, bottom] = Profile(frame, box, false).margins();
    return part_of(box, kColumns, kRows, {left, top, kColumns - left - right, kRows - top - bottom});
}

}  // namespace longbar
