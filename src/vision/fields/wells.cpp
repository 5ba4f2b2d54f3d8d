#include "vision/fields/wells.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

#include "vision/geometry/rects.hpp"

namespace longbar {

namespace {

// Black may be raised, a picture may lie behind the field, and walls may be dim: so several meanings of dark are tried.
constexpr std::array kDarkBelow{24, 48, 80, 120, 170};
constexpr int kNarrowest = 24;
constexpr float kSteepestLean = 0.32F;
constexpr std::size_t kMaxShafts = 400;

// An upright or leaning line, fitted by least squares.
class Wall {
public:
    void add(double x, double y) {
        count_ += 1;
        x_ += x;
        y_ += y;
        xy_ += x * y;
        yy_ += y * y;
    }

    void fit() {
        lean = static_cast<float>((count_ * xy_ - x_ * y_) / std::max(count_ * yy_ - y_ * y_, 1.0));
        start_ = static_cast<float>((x_ - lean * y_) / std::max(count_, 1.0));
    }

    float at(float y) const { return start_ + lean * y; }

    float lean = 0;

private:
    double count_ = 0, x_ = 0, y_ = 0, xy_ = 0, yy_ = 0;
    float start_ = 0;
};

// Dark runs in successive rows, whose ends line up.
struct Shaft {
    int top = 0;
    int bottom = 0;
    int first_from = 0;
    int first_to = 0;
    int from = 0;
    int to = 0;
};

// Every other row is looked at.
std::vector<Shaft> shafts_in(const Thumbnail& glow, int threshold) {
    constexpr int kStride = 8;  // a run that is wide enough holds a pixel at any multiple of this
    std::vector<Shaft> shafts;
    std::vector<Shaft> open;
    std::vector<Shaft> going_on;
    for (int y = 0; y < glow.height + 2; y += 2) {
        going_on.clear();
        for (int x = 0; y < glow.height && x < glow.width; x += kStride) {
            const std::uint8_t* row = glow.row(y);
            if (std::max({row[x], row[std::min(x + kStride, glow.width - 1)]}) >= threshold) continue;
            int from = x;
            while (from > 0 && row[from - 1] < threshold) --from;
            while (x < glow.width && row[x] < threshold) ++x;
            if (x - from < kNarrowest) continue;
            const auto above = std::ranges::find_if(open, [&](const Shaft& shaft) {
                return std::abs(shaft.from - from) <= 1 && std::abs(shaft.to - x) <= 1;
            });
            Shaft& shaft = going_on.emplace_back(above == open.end() ? Shaft{y, y, from, x} : *above);
            std::tie(shaft.bottom, shaft.from, shaft.to) = std::tuple(y, from, x);
            if (above != open.end()) open.erase(above);
        }
        std::ranges::copy_if(open, std::back_inserter(shafts), [&](const Shaft& shaft) {
            const int width = shaft.to - shaft.from;
            return shaft.bottom - shaft.top >= std::max(6, width / 9) && 0.58F * width < glow.height;
        });
        open.swap(going_on);
    }
    std::ranges::stable_sort(shafts, {}, [](const Shaft& shaft) { return shaft.top - shaft.bottom; });
    shafts.resize(std::min(shafts.size(), kMaxShafts));
    return shafts;
}

// Follows a shaft's walls up to the top and down to the floor.
class WellFinder {
public:
    WellFinder(const Thumbnail& glow, int threshold, const Shaft& shaft)
        : glow_(glow),
          threshold_(threshold),
          middle_((shaft.top + shaft.bottom) / 2.0F),
          width_(shaft.to - shaft.from) {
        for (int y = shaft.top; y <= shaft.bottom; ++y) {
            const float share = static_cast<float>(y - shaft.top) / (shaft.bottom - shaft.top);
            take_edge(left_, std::lerp(1.0F * shaft.first_from, 1.0F * shaft.from, share), y, -1, 2);
            take_edge(right_, std::lerp(1.0F * shaft.first_to, 1.0F * shaft.to, share), y, 1, 2);
        }
        left_.fit();
        right_.fit();
        top_ = shaft.top;
        bottom_ = shaft.bottom;
    }

    void add_wells(std::vector<Well>& wells) {
        if (std::max(std::abs(left_.lean), std::abs(right_.lean)) > kSteepestLean) return;
        // The farther the walls are followed, the better their lean is known.
        for (int round = 0; round < 3; ++round) {
            const End top = walk(-1, square_slope());
            const End floor = walk(1, square_slope());
            if (round == 0 && !top.open && !floor.open && floor.y - top.y < 0.5F * width_) return;
            const int reach = bottom_ - top_;
            take_rows(std::max(top_ - reach, static_cast<int>(top.y)),
                      std::min(bottom_ + reach, static_cast<int>(floor.y)));
        }
        const End top = end_towards(-1);
        const auto add = [&](End floor, bool crossed) {
            if (!is_shaped_like_field(width_ * glow_.scale + 1, (floor.y - top.y) * glow_.scale + 1)) return;
            wells.push_back({{corner(top, left_), corner(top, right_), corner(floor, right_), corner(floor, left_)},
                             top.open,
                             walled_share(top.y, floor.y),
                             crossed});
        };
        End floor = end_towards(1);
        add(floor, false);
        // A full row passes for the floor.
        const float first = floor.y;
        for (int rows = 0; rows < 2 * kMostFullRows && !floor.open; ++rows) {
            const std::optional<End> lower = next_floor(floor);
            if (!lower || lower->y - top.y > 2.3F * width_) break;
            floor = *lower;
            if (floor.y - top.y > 1.65F * width_ && floor.y - first > width_ / 15 && !floor.open) add(floor, true);
        }
    }

private:
    static constexpr int kProbes = 20;
    static constexpr int kMostFullRows = 13;  // a raised floor's

    // A line across the shaft: where its middle is, and how much lower it is for each pixel to the right.
    struct End {
        float y = 0;
        float slope = 0;
        bool open = false;
    };

    float square_slope() const { return -(left_.lean + right_.lean) / 2; }

    // Beyond the picture there is wall.
    int glow_at(float x, float y) const {
        return x >= 0 && y >= 0 && x < glow_.width && y < glow_.height
                   ? glow_.at(static_cast<int>(x), static_cast<int>(y))
                   : 255;
    }

    // Where the row turns from dark to bright on the way out, if it does so within `reach` pixels of `x`.
    void take_edge(Wall& wall, float x, int y, int outward, int reach) const {
        const float start = std::round(x) - outward * (reach + 0.5F);
        const auto out = [&](int step) { return glow_at(start + outward * step, y + 0.5F); };
        if (std::max({out(-2), out(-1), out(0)}) >= threshold_) return;
        for (int step = 1; step <= 2 * reach + 1; ++step) {
            if (out(step) < threshold_) continue;
            // Each pixel counts as wall in the measure that it is as bright as the wall.
            const int dark = std::min(out(step - 2), out(step - 1));
            const auto bright = static_cast<float>(std::max(out(step), out(step + 1)) - dark);
            const float depth = (out(step - 1) + out(step) - 2 * dark) / bright;
            return wall.add(start + outward * (step + 0.5F - depth), y + 0.5);
        }
    }

    void take_rows(int top, int bottom) {
        for (int y = top; y <= bottom; ++y) {
            if (y >= top_ && y <= bottom_) continue;
            take_edge(left_, left_.at(y + 0.5F), y, -1, 1);
            take_edge(right_, right_.at(y + 0.5F), y, 1, 1);
        }
        top_ = std::min(top_, top);
        bottom_ = std::max(bottom_, bottom);
        left_.fit();
        right_.fit();
    }

    int probe(float y, float slope, int index) const {
        const float share = (index + 0.9F) / (kProbes + 0.8F);
        const float down = y + slope * width_ * (share - 0.5F);
        return glow_at(left_.at(down) + share * (right_.at(down) - left_.at(down)), down);
    }

    bool shows(const Wall& wall, float y) const {
        const float outward = &wall == &left_ ? -1 : 1;
        const auto is_bright = [&](float step) {
            return glow_at(wall.at(y) + step * outward, y) >= threshold_ * 3 / 4;
        };
        return is_bright(0.5F) || is_bright(1.5F) || is_bright(-0.5F) || is_bright(2.5F);
    }

    bool is_walled(float y) const { return shows(left_, y) || shows(right_, y); }

    float walled_share(float top, float bottom) const {
        if (left_.at(middle_) < 1 || right_.at(middle_) > glow_.width - 1) return 0;
        int walled = 0;
        for (int i = 0; i < kProbes; ++i) {
            const float y = std::lerp(top, bottom, (i + 0.5F) / kProbes);
            walled += shows(left_, y) && shows(right_, y) ? 1 : 0;
        }
        return static_cast<float>(walled) / kProbes;
    }

    // To the first line with no dark in it: every row of a stack has a hole.
    End walk(int step, float slope) const { return walk_from(std::floor(middle_) + 0.5F, step, slope); }

    std::optional<End> next_floor(End floor) const {
        for (int rows = 0;; ++rows) {
            const float y = floor.y + 1.5F + rows;
            if (y >= floor.y + kMostFullRows * width_ / 9 || y >= glow_.height || !is_walled(y)) break;
            if (const End end = walk_from(y, 1, floor.slope); end.y > y) return end;
        }
        return std::nullopt;
    }

    End walk_from(float start, int step, float slope) const {
        int hole = 0;
        int unwalled = 0;
        float y = start;
        for (int rows = 0;; rows += step) {
            y = start + rows;
            if (std::abs(y - middle_) >= 4 * width_) break;
            int bright = 0;
            const float beyond = std::abs(slope) > 0.01F ? 1 : 0;  // a thin slanting wall passes between the pixels
            const auto is_bright = [&](float at) { return probe(at, slope, hole) >= threshold_; };
            for (; bright < kProbes && (is_bright(y) || (beyond > 0 && is_bright(y + step))); ++bright)
                hole = (hole + 1) % kProbes;
            if (bright == kProbes) return {y - step * (0.5F - beyond / 2), slope};
            unwalled = is_walled(y) ? 0 : unwalled + 1;
            if (unwalled > 3 + width_ / 8) break;
        }
        return {y - step * (unwalled - 0.5F), slope, true};
    }

    // How sharply the brightness changes from line to line, near an end.
    float sharpness(End end, int step) const {
        const int depth = static_cast<int>(width_ / 10) + 3;
        float total = 0;
        for (int line = -depth, before = 0; line <= depth; ++line) {
            int sum = 0;
            for (int index = 0; index < kProbes; ++index) sum += probe(end.y + step * (line + 0.5F), end.slope, index);
            if (line > -depth) total += static_cast<float>((sum - before) * (sum - before));
            before = sum;
        }
        return total;
    }

    // Perspective slants the ends by itself, whatever the walls do.
    End end_towards(int step) const {
        const bool upright = std::max(std::abs(left_.lean), std::abs(right_.lean)) < 0.006F;
        End best = walk(step, upright ? 0 : square_slope());
        float sharpest = sharpness(best, step) * (upright ? 1.15F : 1);
        const auto consider = [&](float slope) {
            const End end = walk(step, slope);
            const float value = end.open ? 0 : sharpness(end, step) * (best.open ? 100 : 1);
            if (value <= sharpest) return false;
            best = end;
            sharpest = sharpness(end, step);
            return true;
        };
        const float first = best.slope;
        if (upright && !best.open && !consider(-0.025F) && !consider(0.025F) && !consider(0.075F) && !consider(-0.075F))
            return best;
        for (int notch = -6; notch <= 6; ++notch) consider(first + 0.025F * notch);
        if (!consider(best.slope + 0.011F)) consider(best.slope - 0.011F);
        return best;
    }

    Point corner(End end, const Wall& wall) const {
        const float y = end.y + end.slope * width_ * (&wall == &left_ ? -0.5F : 0.5F);
        return glow_.on_screen({wall.at(y), y});
    }

    const Thumbnail& glow_;
    int threshold_;
    float middle_;
    float width_;
    Wall left_;
    Wall right_;
    int top_ = 0;  // the rows that the walls were fitted to
    int bottom_ = 0;
};

bool lies_in(const Well& well, Point left, Point right) {
    const Quad& quad = well.inside;
    const float slack = 2 + (right.x - left.x) / 50;
    const auto is_on = [&](Point point, Point top, Point bottom) {
        const float share = (point.y - top.y) / (bottom.y - top.y);
        return share > 0 && share < 1 && std::abs(std::lerp(top.x, bottom.x, share) - point.x) < slack;
    };
    return is_on(left, quad[0], quad[3]) && is_on(right, quad[1], quad[2]);
}

}  // namespace

std::vector<Well> find_wells(const Thumbnail& glow, std::span<const Rect> known) {
    std::vector<Well> wells;
    for (const int threshold : kDarkBelow) {
        const std::size_t first = wells.size();
        for (const Shaft& shaft : shafts_in(glow, threshold)) {
            const float y = (shaft.top + shaft.bottom) / 2.0F;
            const Point left = glow.on_screen({(shaft.first_from + shaft.from) / 2.0F, y});
            const Point right = glow.on_screen({(shaft.first_to + shaft.to) / 2.0F, y});
            const auto holds_it = [&](const Well& well) { return lies_in(well, left, right); };
            const auto is_round_it = [&](Rect field) { return overlap(field, {left.x, left.y, right.x - left.x, 1}); };
            if (std::any_of(wells.begin() + first, wells.end(), holds_it) || std::ranges::any_of(known, is_round_it))
                continue;
            WellFinder(glow, threshold, shaft).add_wells(wells);
        }
    }
    return wells;
}

}  // namespace longbar
