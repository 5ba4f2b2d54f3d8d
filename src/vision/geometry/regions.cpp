#include "vision/geometry/regions.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "vision/geometry/rects.hpp"

namespace longbar {

namespace {

// Black may be raised and walls may be dim, so several meanings of dark are tried.
constexpr std::array kBoxDarkBelow{20, 56, 96};
constexpr int kShortestEdge = 8;
constexpr int kSmallestSide = 12;
constexpr std::size_t kMaxSeeds = 3000;

// From the first column and row up to, but without, the last.
struct Box {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
};

// Counts the dark pixels of any box at once, from running sums.
class Darkness {
public:
    Darkness(const Thumbnail& picture, int threshold)
        : width_(picture.width), height_(picture.height), sums_(static_cast<std::size_t>(width_ + 1) * (height_ + 1)) {
        for (int y = 0; y < height_; ++y) {
            for (int x = 0, in_row = 0; x < width_; ++x) {
                in_row += picture.at(x, y) < threshold ? 1 : 0;
                sums_[(y + 1) * (width_ + 1) + x + 1] = sum(x + 1, y) + in_row;
            }
        }
    }

    Box grown(Box box) const {
        for (bool growing = true; growing;) {
            // The ends of a side are left out: the corners of a frame are often dark.
            const int trim_x = (box.right - box.left) / 40;
            const int trim_y = (box.bottom - box.top) / 40;
            const auto column = [&](int x) { return is_open({x, box.top + trim_y, x + 1, box.bottom - trim_y}); };
            const auto row = [&](int y) { return is_open({box.left + trim_x, y, box.right - trim_x, y + 1}); };
            const bool down = box.bottom < height_ && row(box.bottom);
            const bool up = box.top > 0 && row(box.top - 1);
            const bool left = box.left > 0 && column(box.left - 1);
            const bool right = box.right < width_ && column(box.right);
            box = {box.left - int{left}, box.top - int{up}, box.right + int{right}, box.bottom + int{down}};
            growing = down || up || left || right;
        }
        return box;
    }

private:
    int sum(int x, int y) const { return sums_[y * (width_ + 1) + x]; }

    bool is_open(Box line) const {
        const int dark = sum(line.right, line.bottom) - sum(line.left, line.bottom) - sum(line.right, line.top) +
                         sum(line.left, line.top);
        return 30 * dark > (line.right - line.left) * (line.bottom - line.top);
    }

    int width_;
    int height_;
    std::vector<int> sums_;
};

template <class Test, class Take>
void for_each_run(int width, Test test, Take take) {
    for (int x = 0; x < width; ++x) {
        const int start = x;
        while (x < width && test(x)) ++x;
        if (x > start) take(start, x);
    }
}

// The middles of dark lines that have something brighter just above, longest first.
std::vector<Box> seeds_under_edges(const Thumbnail& picture, int threshold) {
    std::vector<Box> seeds;
    for (int y = 0; y < picture.height; y += 2) {
        const auto under_edge = [&](int x) {
            return picture.at(x, y) < threshold &&
                   (y == 0 || std::max(picture.at(x, y - 1), picture.at(x, y - 2)) >= threshold);
        };
        for_each_run(picture.width, under_edge, [&](int from, int to) {
            if (to - from >= kShortestEdge) seeds.push_back({from + (to - from) / 4, y, to - (to - from) / 4, y + 1});
        });
    }
    std::ranges::stable_sort(seeds, {}, [](Box seed) { return seed.left - seed.right; });
    seeds.resize(std::min(seeds.size(), kMaxSeeds));
    return seeds;
}

Rect rect_of(Box box, const Thumbnail& picture) {
    const Point from = picture.on_screen({static_cast<float>(box.left), static_cast<float>(box.top)});
    const Point to = picture.on_screen({static_cast<float>(box.right), static_cast<float>(box.bottom)});
    return {from.x, from.y, to.x - from.x, to.y - from.y};
}

void add_if_new(std::vector<Box>& boxes, Box box) {
    const int slack = 1 + (box.right - box.left) / 100;
    const auto same = [&](Box other) {
        return std::max({std::abs(other.left - box.left), std::abs(other.top - box.top),
                         std::abs(other.right - box.right), std::abs(other.bottom - box.bottom)}) <= slack;
    };
    const bool large = std::min(box.right - box.left, box.bottom - box.top) >= kSmallestSide;
    if (large && std::ranges::none_of(boxes, same)) boxes.push_back(box);
}

}  // namespace

std::vector<Rect> dark_boxes(const Thumbnail& glow) {
    std::vector<Box> boxes;
    for (const int threshold : kBoxDarkBelow) {
        const Darkness darkness(glow, threshold);
        for (const Box seed : seeds_under_edges(glow, threshold)) add_if_new(boxes, darkness.grown(seed));
    }
    std::vector<Rect> rects(boxes.size());
    std::ranges::transform(boxes, rects.begin(), [&](Box box) { return rect_of(box, glow); });
    return rects;
}

std::vector<Rect> bright_patches(const Thumbnail& picture, int threshold) {
    std::vector<Box> runs;
    std::vector<std::size_t> row_starts;
    for (int y = 0; y < picture.height; ++y) {
        row_starts.push_back(runs.size());
        const auto bright = [threshold, row = picture.row(y)](int x) { return row[x] > threshold; };
        for_each_run(picture.width, bright, [&](int from, int to) { runs.push_back({from, y, to, y + 1}); });
    }
    row_starts.push_back(runs.size());

    // Union-find over the runs.
    std::vector<std::size_t> parent(runs.size());
    std::iota(parent.begin(), parent.end(), 0);
    const auto root = [&](std::size_t run) {
        while (parent[run] != run) run = parent[run] = parent[parent[run]];
        return run;
    };
    for (int y = 1; y < picture.height; ++y) {
        for (std::size_t a = row_starts[y - 1], b = row_starts[y]; a < row_starts[y] && b < row_starts[y + 1];) {
            if (runs[a].left <= runs[b].right && runs[b].left <= runs[a].right) parent[root(b)] = root(a);
            ++(runs[a].right < runs[b].right ? a : b);
        }
    }
    for (std::size_t run = 0; run < runs.size(); ++run) {
        Box& box = runs[root(run)];
        box = {std::min(box.left, runs[run].left), std::min(box.top, runs[run].top),
               std::max(box.right, runs[run].right), std::max(box.bottom, runs[run].bottom)};
    }
    std::vector<Rect> patches;
    for (std::size_t run = 0; run < runs.size(); ++run) {
        if (parent[run] == run && runs[run].bottom - runs[run].top >= 4) patches.push_back(rect_of(runs[run], picture));
    }
    return patches;
}

}  // namespace longbar
