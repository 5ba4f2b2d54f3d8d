#include "vision/frame.hpp"

#include <algorithm>
#include <cmath>

namespace longbar {

namespace {

constexpr float kGreyChroma = 128;
constexpr int kLongestFullSum = 140;  // pixels

// The pixels that a stretch touches along one axis, and the share of the first and last that it leaves out.
struct Stretch {
    Stretch(float start, float size, int limit) : length(std::clamp(size, 1.0F, static_cast<float>(limit))) {
        const float from = std::clamp(start + (size - length) / 2, 0.0F, limit - length);
        first = static_cast<int>(from);
        last = std::clamp(static_cast<int>(from + length), first, limit - 1);
        first_unused = from - first;
        last_unused = last + 1 - (from + length);
    }

    float share(int at) const { return 1 - (at == first ? first_unused : 0) - (at == last ? last_unused : 0); }

    float length;
    int first;
    int last;
    float first_unused;
    float last_unused;
};

float full_luma(float luma, bool full_range) {
    return full_range ? luma : std::max((luma - 16) * (255 / 219.0F), 0.0F);
}

// What red, green and blue have over luma, by BT.601.
std::array<float, 3> colour_of(float blue_chroma, float red_chroma, bool full_range) {
    const float gain = full_range ? 1 : 255 / 224.0F;
    const float u = (blue_chroma - kGreyChroma) * gain;
    const float v = (red_chroma - kGreyChroma) * gain;
    return {1.402F * v, -0.344F * u - 0.714F * v, 1.772F * u};
}

float glow_of(float luma, float blue_chroma, float red_chroma, bool full_range) {
    const auto [red, green, blue] = colour_of(blue_chroma, red_chroma, full_range);
    return luma + std::min(std::max(std::max(red, green), blue), 1.5F * luma);
}

Rect chroma_rect(const Frame& frame, Rect rect) {
    const float across = 1.0F / static_cast<float>(1 << frame.chroma_shift_x);
    const float down = 1.0F / static_cast<float>(1 << frame.chroma_shift_y);
    return {rect.x * across, rect.y * down, rect.width * across, rect.height * down};
}

std::uint8_t byte_of(float value) { return static_cast<std::uint8_t>(std::clamp(value + 0.5F, 0.0F, 255.0F)); }

// A long strip, as for a profile, is sampled. The step is odd so that both fields of an interlaced picture count.
float sampled_mean(const Plane& plane, const Stretch& across, const Stretch& down) {
    const int step_x = (across.last - across.first) / kLongestFullSum * 2 + 1;
    const int step_y = (down.last - down.first) / kLongestFullSum * 2 + 1;
    float total = 0;
    float weight = 0;
    for (int y = down.first; y <= down.last; y += step_y) {
        for (int x = across.first; x <= across.last; x += step_x) {
            const float share = across.share(x) * down.share(y);
            total += share * plane.row(y)[x];
            weight += share;
        }
    }
    return total / weight;
}

}  // namespace

float Plane::mean(Rect rect) const {
    const Stretch across(rect.x, rect.width, width);
    const Stretch down(rect.y, rect.height, height);
    if (std::max(across.length, down.length) > kLongestFullSum) return sampled_mean(*this, across, down);
    float total = 0;
    for (int y = down.first; y <= down.last; ++y) {
        const std::uint8_t* pixels = row(y);
        int sum = 0;
        for (int x = across.first; x <= across.last; ++x) sum += pixels[x];
        const float line = sum - across.first_unused * pixels[across.first] - across.last_unused * pixels[across.last];
        total += line * down.share(y);
    }
    return total / (across.length * down.length);
}

float Frame::luma(Rect rect) const { return full_luma(planes[0].mean(rect), full_range); }

float Frame::glow(Rect rect) const {
    const Rect chroma = chroma_rect(*this, rect);
    return glow_of(luma(rect), planes[1].mean(chroma), planes[2].mean(chroma), full_range);
}

Thumbnail::Thumbnail(const Frame& frame, Of what, int max_rows)
    : scale((std::max(frame.height(), frame.width() / 2) + max_rows - 1) / max_rows),
      width(frame.width() / scale),
      height(frame.height() / scale),
      pixels(static_cast<std::size_t>(width) * height) {
    const float share = 1.0F / static_cast<float>(scale * scale);
    for (int y = 0; y < height; ++y) {
        const int chroma_y = (y * scale + scale / 2) >> frame.chroma_shift_y;
        for (int x = 0; x < width; ++x) {
            int sum = 0;
            for (int row = y * scale; row < (y + 1) * scale; ++row) {
                for (int i = x * scale; i < (x + 1) * scale; ++i) sum += frame.planes[0].row(row)[i];
            }
            float value = full_luma(sum * share, frame.full_range);
            if (what == Of::Glow && value > 0) {
                const int chroma_x = (x * scale + scale / 2) >> frame.chroma_shift_x;
                value = glow_of(value, frame.planes[1].row(chroma_y)[chroma_x], frame.planes[2].row(chroma_y)[chroma_x],
                                frame.full_range);
            }
            pixels[static_cast<std::size_t>(y) * width + x] = byte_of(value);
        }
    }
}

Picture picture_of(const Frame& frame, int width, int height) {
    Picture picture(width, height);
    const float across = frame.bounds().width / width;
    const float down = frame.bounds().height / height;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const Rect source{x * across, y * down, across, down};
            const Rect chroma = chroma_rect(frame, source);
            const float luma = frame.luma(source);
            const auto colour = colour_of(frame.planes[1].mean(chroma), frame.planes[2].mean(chroma), frame.full_range);
            picture.at(x, y) = {byte_of(luma + colour[0]), byte_of(luma + colour[1]), byte_of(luma + colour[2])};
        }
    }
    return picture;
}

}  // namespace longbar
