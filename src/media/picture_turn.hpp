#pragma once

#include <cstdint>
#include <vector>

#include "vision/frame.hpp"

namespace longbar {

// How a stored picture is to be shown: rows and columns change places first, and then it is flipped.
// Phones store a picture as the sensor lay, and editors mirror one without encoding it again.
struct PictureTurn {
    bool transposed = false;
    bool flipped_x = false;
    bool flipped_y = false;

    // From a display matrix, which shows (x, y) at (ax + cy, bx + dy). Other angles go to the nearest quarter turn.
    static PictureTurn of_matrix(double a, double b, double c, double d);

    bool operator==(const PictureTurn&) const = default;
};

// Draws the frame into `storage`, at which the result then points.
Frame as_shown(const Frame& frame, PictureTurn turn, std::vector<std::uint8_t>& storage);

}  // namespace longbar
