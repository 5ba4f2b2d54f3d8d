#include "media/picture_turn.hpp"

#include <cmath>
#include <utility>

namespace longbar {

PictureTurn PictureTurn::of_matrix(double a, double b, double c, double d) {
    if (std::abs(b) > std::abs(a)) return {true, c < 0, b < 0};
    return {false, a < 0, d < 0};
}

Frame as_shown(const Frame& frame, PictureTurn turn, std::vector<std::uint8_t>& storage) {
    Frame shown = frame;
    if (turn.transposed) std::swap(shown.chroma_shift_x, shown.chroma_shift_y);
    std::size_t size = 0;
    for (const Plane& plane : frame.planes) size += static_cast<std::size_t>(plane.width) * plane.height;
    storage.resize(size);
    std::uint8_t* to = storage.data();
    for (Plane& plane : shown.planes) {
        std::ptrdiff_t across = 1;
        std::ptrdiff_t down = plane.stride;
        if (turn.transposed) {
            std::swap(across, down);
            std::swap(plane.width, plane.height);
        }
        const std::uint8_t* corner = plane.data;
        if (turn.flipped_x) corner += std::exchange(across, -across) * (plane.width - 1);
        if (turn.flipped_y) corner += std::exchange(down, -down) * (plane.height - 1);
        const int width = plane.width;
        plane = {to, width, width, plane.height};
        for (int y = 0; y < plane.height; ++y) {
            for (int x = 0; x < width; ++x) *to++ = corner[y * down + x * across];
        }
    }
    return shown;
}

}  // namespace longbar
