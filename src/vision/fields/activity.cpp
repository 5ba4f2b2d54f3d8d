#include "vision/fields/activity.hpp"

#include <algorithm>

#include "vision/fields/grid.hpp"
#include "vision/geometry/rects.hpp"
#include "vision/geometry/regions.hpp"

namespace longbar {

namespace {

constexpr int kBrightestBlack = 60;
constexpr int kLeastSwing = 70;

// The pixels that were both black and lit, widened by `reach` to close the lines between blocks.
Thumbnail changed_pixels(const Thumbnail& darkest, const Thumbnail& brightest, int reach) {
    Thumbnail changed = darkest;
    changed.scale = 1;
    std::ranges::fill(changed.pixels, 0);
    for (int y = 0; y < changed.height; ++y) {
        for (int x = 0; x < changed.width; ++x) {
            if (darkest.at(x, y) > kBrightestBlack || brightest.at(x, y) - darkest.at(x, y) < kLeastSwing) continue;
            for (int row = y; row <= std::min(y + reach, changed.height - 1); ++row) {
                std::fill_n(changed.pixels.begin() + row * changed.width + x, std::min(reach + 1, changed.width - x),
                            1);
            }
        }
    }
    return changed;
}

}  // namespace

void Activity::add(const Frame& frame) {
    const Thumbnail glow = glow_of(frame);
    if (glow.width != darkest_.width || glow.height != darkest_.height) darkest_ = brightest_ = glow;
    for (std::size_t i = 0; i < glow.pixels.size(); ++i) {
        darkest_.pixels[i] = std::min(darkest_.pixels[i], glow.pixels[i]);
        brightest_.pixels[i] = std::max(brightest_.pixels[i], glow.pixels[i]);
    }
}

std::vector<Rect> Activity::fields() const {
    constexpr std::uint8_t kGrey = 128;
    const Plane colourless{&kGrey, 0, 1, 1};
    const Frame trails{{Plane{brightest_.pixels.data(), brightest_.width, brightest_.width, brightest_.height},
                        colourless, colourless}};
    const int reach = 2 + brightest_.height / 150;
    std::vector<Rect> fields;
    for (Rect box : bright_patches(changed_pixels(darkest_, brightest_, reach), 0)) {
        box = {box.x, box.y, box.width - reach, box.height - reach};
        if (!is_shaped_like_field(box.width, box.height)) continue;
        const Grid grid = fit_grid(trails, {corners_of(cells_at(box, {-0.1F, -0.1F, kColumns + 0.2F, kRows + 0.2F}))});
        if (grid.cells.lit.cell_count() > kCells / 2 && grid.cells.centred > 0.7F)
            fields.push_back(grid.field.scaled(brightest_.scale));
    }
    std::ranges::sort(fields, {}, &Rect::x);
    return fields;
}

}  // namespace longbar
