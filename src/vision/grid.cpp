#include "vision/grid.hpp"

#include <algorithm>
#include <vector>

#include "vision/rects.hpp"

namespace longbar {

namespace {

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

Rect fit_grid(const Frame& frame, Rect box) {
    const auto [left, right] = Profile(frame, box, true).margins();
    const auto [top, bottom] = Profile(frame, box, false).margins();
    return part_of(box, kColumns, kRows, {left, top, kColumns - left - right, kRows - top - bottom});
}

}  // namespace longbar
