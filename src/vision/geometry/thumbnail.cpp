#include "vision/geometry/thumbnail.hpp"

#include <algorithm>
#include <cstdlib>

#include "vision/geometry/rects.hpp"

namespace longbar {

namespace {

constexpr int kSearchRows = 540;

// Colour counts only as far as there is luma under it, because composite video smears it over the black beside a block.
std::uint8_t glow(int luma, int colour) {
    return static_cast<std::uint8_t>(std::min(luma + std::min(colour, luma) * 3 / 2, 255));
}

// The mean of two pixels each way stands for a square of any size.
void copy_upright(const Frame& frame, Thumbnail::Of what, Thumbnail& copy) {
    std::array<std::uint8_t, 256> full_luma;
    for (int luma = 0; luma < 256; ++luma)
        full_luma[luma] = frame.full_range ? luma : std::clamp((luma - 16) * 255 / 219, 0, 255);
    const int scale = copy.scale;
    const int second = scale / 2;
    const int left = static_cast<int>(copy.origin.x) + (scale - 1) / 4;
    for (int y = 0; y < copy.height; ++y) {
        const int top = static_cast<int>(copy.origin.y) + y * scale + (scale - 1) / 4;
        const std::uint8_t* upper = frame.planes[0].row(top) + left;
        const std::uint8_t* lower = frame.planes[0].row(top + second) + left;
        std::uint8_t* out = copy.pixels.data() + static_cast<std::size_t>(y) * copy.width;
        const int width = copy.width;
        for (int x = 0, i = 0; x < width; ++x, i += scale)
            out[x] = full_luma[(upper[i] + upper[i + second] + lower[i] + lower[i + second]) / 4];
        if (what == Thumbnail::Of::Luma) continue;
        const int chroma_y = std::min((top + second) >> frame.chroma_shift_y, frame.planes[1].height - 1);
        const std::uint8_t* blue = frame.planes[1].row(chroma_y);
        const std::uint8_t* red = frame.planes[2].row(chroma_y);
        const int shift = frame.chroma_shift_x;
        const int last = frame.planes[1].width - 1;
        for (int x = 0, i = left + second; x < width; ++x, i += scale) {
            const int at = std::min(i >> shift, last);
            out[x] = glow(out[x], std::max(std::abs(blue[at] - kGreyChroma), std::abs(red[at] - kGreyChroma)));
        }
    }
}

void copy_warped(const FlatFrame& screen, Thumbnail::Of what, Thumbnail& copy) {
    constexpr int kSide = 16;
    std::array<float, kSide * kSide> lumas;
    std::array<float, kSide * kSide / 4> colours{};
    for (int top = 0; top < copy.height; top += kSide) {
        for (int left = 0; left < copy.width; left += kSide) {
            const Point corner = copy.on_screen({static_cast<float>(left), static_cast<float>(top)});
            const Rect square{corner.x, corner.y, 1.0F * kSide * copy.scale, 1.0F * kSide * copy.scale};
            screen.luma(square, kSide, lumas);
            if (what == Thumbnail::Of::Glow) screen.colour(square, kSide / 2, colours);
            for (int y = 0; y < std::min(kSide, copy.height - top); ++y) {
                for (int x = 0; x < std::min(kSide, copy.width - left); ++x) {
                    copy.pixels[static_cast<std::size_t>(top + y) * copy.width + left + x] =
                        glow(std::max(static_cast<int>(lumas[y * kSide + x]), 0),
                             static_cast<int>(colours[y / 2 * (kSide / 2) + x / 2]));
                }
            }
        }
    }
}

}  // namespace

Thumbnail::Thumbnail(const FlatFrame& screen, Rect area, int shrink, Of what) : scale(shrink) {
    const bool upright = screen.warp == Warp{};
    const Rect frame = screen.frame.bounds();
    area = common_part(area, upright ? frame : frame.grown(frame.height / 8));
    origin = {static_cast<float>(static_cast<int>(area.x)), static_cast<float>(static_cast<int>(area.y))};
    width = static_cast<int>(area.width) / scale;
    height = width == 0 ? 0 : static_cast<int>(area.height) / scale;
    pixels.resize(static_cast<std::size_t>(width) * height);
    upright ? copy_upright(screen.frame, what, *this) : copy_warped(screen, what, *this);
}

int shrink_to(const Frame& frame, int most_rows) {
    return (std::max(frame.height(), frame.width() / 2) + most_rows - 1) / most_rows;
}

Thumbnail smoothed(const Thumbnail& sharp) {
    Thumbnail smooth = sharp;
    for (int y = 1; y + 1 < sharp.height; ++y) {
        const auto column = [&](int x) { return sharp.at(x, y - 1) + sharp.at(x, y) + sharp.at(x, y + 1); };
        for (int x = 1; x + 1 < sharp.width; ++x)
            smooth.pixels[y * sharp.width + x] = (column(x - 1) + column(x) + column(x + 1)) / 9;
    }
    return smooth;
}

Thumbnail glow_of(const Frame& frame) {
    return {FlatFrame{frame}, frame.bounds(), shrink_to(frame, kSearchRows), Thumbnail::Of::Glow};
}

}  // namespace longbar
