#include "pixels.hpp"

#include <algorithm>
#include <cstring>
#include <span>

#include "api/read_video.hpp"

namespace longbar::web {

namespace {

constexpr int kMostRowsWithFullChroma = 720;

struct Planes {
    std::uint8_t* __restrict luma;
    std::uint8_t* __restrict blue;
    std::uint8_t* __restrict red;
};

void split_chroma(const std::uint8_t* __restrict pairs, std::size_t count, Planes to) {
    for (std::size_t index = 0; index < count; ++index) {
        to.blue[index] = pairs[2 * index];
        to.red[index] = pairs[2 * index + 1];
    }
}

// The upper eight bits of samples that take two bytes.
void narrow(const std::uint8_t* __restrict samples, int depth, std::span<std::uint8_t> to) {
    const int half = 1 << (depth - 9);
    for (std::size_t index = 0; index < to.size(); ++index)
        to[index] = std::min((samples[2 * index] + (samples[2 * index + 1] << 8) + half) >> (depth - 8), 255);
}

// By BT.601 at the full range, in 256ths. A pixel is one word, so that the loops become vector code.
template <int RedShift>
struct Colour {
    explicit Colour(const std::uint8_t* pixel) { std::memcpy(&word, pixel, sizeof word); }
    Colour(int red, int green, int blue) : word(red << RedShift | green << 8 | blue << (16 - RedShift)) {}

    int weighed(int red, int green, int blue) const {
        return red * (word >> RedShift & 255) + green * (word >> 8 & 255) + blue * (word >> (16 - RedShift) & 255);
    }
    std::uint8_t luma() const { return (weighed(77, 150, 29) + 128) >> 8; }
    std::uint8_t blue_chroma() const { return 128 + (weighed(-43, -85, 128) >> 8); }
    std::uint8_t red_chroma() const { return 128 + (weighed(128, -107, -21) >> 8); }

    std::int32_t word = 0;
};

template <int RedShift>
void convert(const std::uint8_t* __restrict pixels, const Frame& frame, Planes to) {
    const int count = frame.width() * frame.height();
    for (int index = 0; index < count; ++index) to.luma[index] = Colour<RedShift>(pixels + 4 * index).luma();
    const auto sample = [&](int first, int samples, int step, int into) {
        for (int index = 0; index < samples; ++index) {
            const Colour<RedShift> colour(pixels + 4 * (first + index * step));
            to.blue[into + index] = colour.blue_chroma();
            to.red[into + index] = colour.red_chroma();
        }
    };
    if (frame.chroma_shift_x == 0) return sample(0, count, 1, 0);
    const Plane& chroma = frame.planes[1];
    for (int y = 0; y < chroma.height; ++y) sample(2 * y * frame.width(), chroma.width, 2, y * chroma.width);
}

void convert_in_place(std::size_t count, Planes planes) {
    for (std::size_t index = 0; index < count; ++index) {
        const Colour<0> colour(planes.red[index], planes.luma[index], planes.blue[index]);
        planes.luma[index] = colour.luma();
        planes.blue[index] = colour.blue_chroma();
        planes.red[index] = colour.red_chroma();
    }
}

}  // namespace

Result<Frame> frame_from(const BrowserPixels& pixels, std::vector<std::uint8_t>& storage) {
    const auto& [format, width, height, full_range, bytes, planes_are_rgb] = pixels;
    LONGBAR_CHECK(check_picture_size(width, height));
    const bool rgb = format.starts_with("RGB") || format.starts_with("BGR");
    const bool full_chroma = rgb ? height <= kMostRowsWithFullChroma : format.starts_with("I444");
    const int depth = format.ends_with("P10") ? 10 : format.ends_with("P12") ? 12 : 8;
    Frame frame{.chroma_shift_x = full_chroma ? 0 : 1,
                .chroma_shift_y = full_chroma || format.starts_with("I422") ? 0 : 1,
                .full_range = rgb || full_range};
    const int chroma_width = (width + frame.chroma_shift_x) >> frame.chroma_shift_x;
    const int chroma_height = (height + frame.chroma_shift_y) >> frame.chroma_shift_y;
    const std::size_t luma_size = width * height;
    const std::size_t chroma_size = chroma_width * chroma_height;
    storage.resize(luma_size + 2 * chroma_size);
    const std::size_t needed = rgb ? 4 * luma_size : storage.size() * (depth > 8 ? 2 : 1);
    if (bytes.size() < needed) return fail("the browser gave only a part of a picture");

    const Planes to{storage.data(), storage.data() + luma_size, storage.data() + luma_size + chroma_size};
    frame.planes = {Plane{to.luma, width, width, height}, Plane{to.blue, chroma_width, chroma_width, chroma_height},
                    Plane{to.red, chroma_width, chroma_width, chroma_height}};
    const auto* from = reinterpret_cast<const std::uint8_t*>(bytes.data());
    if (rgb) {
        (format.starts_with("RGB") ? convert<0> : convert<16>)(from, frame, to);
    } else if (format == "NV12") {
        std::copy_n(from, luma_size, to.luma);
        split_chroma(from + luma_size, chroma_size, to);
    } else if (depth > 8) {
        narrow(from, depth, storage);
    } else {
        std::ranges::copy_n(from, storage.size(), storage.begin());
    }
    if (planes_are_rgb && format.starts_with("I444")) convert_in_place(luma_size, to);
    return frame;
}

}  // namespace longbar::web
