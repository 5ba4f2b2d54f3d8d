#include "vision/held_frame.hpp"

#include <algorithm>

namespace longbar {

Status check_picture_size(int width, int height) {
    if (std::max(width, height) <= kMaxPictureSide && std::min(width, height) >= kMinPictureSide &&
        width * height <= kMaxPicturePixels)
        return {};
    return fail("its picture is {}x{}; expected {} to {} pixels a side, and at most {} million in all", width, height,
                kMinPictureSide, kMaxPictureSide, kMaxPicturePixels >> 20);
}

}  // namespace longbar
