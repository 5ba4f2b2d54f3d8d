#include "draw/picture.hpp"

#include <algorithm>
#include <cmath>

namespace longbar {

Rgb mixed(Rgb from, Rgb to, float share) {
    const auto mix = [share](int a, int b) { return static_cast<std::uint8_t>(std::lround(a + (b - a) * share)); };
    return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue)};
}

void Picture::blend(int x, int y, Rgb colour, float share) {
    if (x < 0 || y < 0 || x >= width || y >= height || share <= 0) return;
    at(x, y) = share >= 1 ? colour : mixed(at(x, y), colour, share);
}

void Picture::fill(Rect rect, Rgb colour, float radius) {
    const Rect core = rect.grown(-radius);
    for (int y = std::max(static_cast<int>(rect.y), 0); y < std::min<float>(rect.bottom(), height); ++y) {
        for (int x = std::max(static_cast<int>(rect.x), 0); x < std::min<float>(rect.right(), width); ++x) {
            const float across = std::max(core.x - x - 0.5F, x + 0.5F - core.right());
            const float down = std::max(core.y - y - 0.5F, y + 0.5F - core.bottom());
            const float outside = across > 0 && down > 0 ? std::hypot(across, down) : std::max(across, down);
            blend(x, y, colour, radius + 0.5F - outside);
        }
    }
}

void Picture::outline(Rect rect, Rgb colour, float thickness) {
    const Rect outer = rect.grown(thickness);
    fill({outer.x, outer.y, outer.width, thickness}, colour);
    fill({outer.x, rect.bottom(), outer.width, thickness}, colour);
    fill({outer.x, rect.y, thickness, rect.height}, colour);
    fill({rect.right(), rect.y, thickness, rect.height}, colour);
}

void Picture::paste(const Picture& other, int x, int y) {
    const int first = std::max(-x, 0);
    const int count = std::min(other.width, width - x) - first;
    for (int row = std::max(-y, 0); count > 0 && row < std::min(other.height, height - y); ++row) {
        std::copy_n(other.pixels.begin() + row * other.width + first, count, &at(x + first, y + row));
    }
}

}  // namespace longbar
