#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/result.hpp"
#include "vision/frame.hpp"

namespace longbar::web {

// A picture as a browser gives it: one of WebCodecs' formats, with no padding between rows or planes.
struct BrowserPixels {
    std::string_view format;
    int width = 0;
    int height = 0;
    bool full_range = false;
    std::string_view bytes;
    bool planes_are_rgb = false;  // a lossless recording's, which a browser calls I444: green, blue and red
};

// Copies it into `storage` as planar YUV, at which the frame then points.
Result<Frame> frame_from(const BrowserPixels& pixels, std::vector<std::uint8_t>& storage);

}  // namespace longbar::web
