#include "footage/camera.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "footage/art.hpp"

namespace longbar {

namespace {

constexpr float kPi = std::numbers::pi_v<float>;
constexpr Rgb kRoom{30, 26, 24};

struct Channel {
    Channel(int columns, int rows) : width(columns), height(rows), values(static_cast<std::size_t>(columns) * rows) {}

    float& at(int x, int y) { return values[static_cast<std::size_t>(y) * width + x]; }

    int width;
    int height;
    std::vector<float> values;
};

std::array<float, 3> light_at(const Picture& picture, Point point) {
    if (!(point.x > 0 && point.y > 0 && point.x < picture.width && point.y < picture.height))
        return {kRoom.red, kRoom.green, kRoom.blue};
    const float x = std::clamp(point.x - 0.5F, 0.0F, picture.width - 1.001F);
    const float y = std::clamp(point.y - 0.5F, 0.0F, picture.height - 1.001F);
    const float across = x - static_cast<int>(x);
    const float down = y - static_cast<int>(y);
    const std::uint8_t* upper = picture.bytes() + 3 * (static_cast<int>(y) * picture.width + static_cast<int>(x));
    const std::uint8_t* lower = upper + 3 * picture.width;
    std::array<float, 3> light;
    for (int i = 0; i < 3; ++i) {
        const float top = upper[i] + across * (upper[i + 3] - upper[i]);
        light[i] = top + down * (lower[i] + across * (lower[i + 3] - lower[i]) - top);
    }
    return light;
}

// Passes of three taps, which add up to a Gaussian.
void blur_along(Channel& channel, float sigma, int step) {
    std::vector<float> sharp;
    for (float left = sigma * sigma; left > 0.02F;) {
        const float share = std::min(left, 0.6F) / 2;
        left -= 0.6F;
        sharp = channel.values;
        for (std::size_t i = step; i + step < sharp.size(); ++i)
            channel.values[i] += share * (sharp[i - step] + sharp[i + step] - 2 * sharp[i]);
    }
}

void quantise(Channel& channel, float quantum) {
    using Square = std::array<std::array<float, 8>, 8>;
    static const auto kBases = [] {
        std::array<Square, 2> bases;
        for (int i = 0; i < 8; ++i) {
            for (int j = 0; j < 8; ++j)
                bases[0][i][j] = bases[1][j][i] =
                    std::cos((j + 0.5F) * i * kPi / 8) * (i == 0 ? std::sqrt(0.125F) : 0.5F);
        }
        return bases;
    }();
    const auto times = [](const Square& a, const Square& b) {
        Square product{};
        for (int i = 0; i < 8; ++i) {
            for (int k = 0; k < 8; ++k) {
                for (int j = 0; j < 8; ++j) product[i][j] += a[i][k] * b[k][j];
            }
        }
        return product;
    };
    for (int y = 0; y + 8 <= channel.height; y += 8) {
        for (int x = 0; x + 8 <= channel.width; x += 8) {
            Square square;
            for (int i = 0; i < 8; ++i) std::copy_n(&channel.at(x, y + i), 8, square[i].begin());
            square = times(times(kBases[0], square), kBases[1]);
            for (int i = 1; i < 64; ++i) {
                float& term = square[i / 8][i % 8];
                term = quantum * static_cast<float>(static_cast<int>(term / quantum + std::copysign(0.35F, term)));
            }
            square = times(times(kBases[1], square), kBases[0]);
            for (int i = 0; i < 8; ++i) std::ranges::copy(square[i], &channel.at(x, y + i));
        }
    }
}

// A part of a shot. It begins at an even column and row.
struct Window {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

std::array<Channel, 3> exposed(const Camera& camera, const Picture& picture, const Shot& shot, Window window) {
    const auto [left, top, width, height] = window;
    std::array<Channel, 3> channels{
        {{width, height}, {(width + 1) / 2, (height + 1) / 2}, {(width + 1) / 2, (height + 1) / 2}}};
    const bool square_on = camera.warp == Warp{} && shot.width == picture.width && shot.height == picture.height;
    std::vector<float> stripes(3 * width, 1);
    for (int i = 0; camera.mask > 0 && i < 3 * width; ++i) {
        const float turns = std::floor(left + i / 3.0F) / camera.mask_pitch + camera.mask_colour * (i % 3) / 3;
        stripes[i] -= camera.mask * (1 + std::sin(2 * kPi * turns)) / 2;
    }
    const Warp back = camera.warp.inverse();
    for (int y = 0; y < height; ++y) {
        const float gain =
            camera.gain * (1 - camera.scanlines * (1 + std::sin(2 * kPi * (top + y) / camera.scanline_pitch)) / 2);
        for (int x = 0; x < width; ++x) {
            const Point point{left + x + 0.5F, top + y + 0.5F};
            const Rgb pixel = square_on ? picture.at(left + x, top + y) : Rgb{};
            auto light = square_on ? std::array<float, 3>{1.0F * pixel.red, 1.0F * pixel.green, 1.0F * pixel.blue}
                                   : light_at(picture, back(point));
            const Point away = (point - camera.glare_at) * (1 / camera.glare_radius);
            const float near = std::max(1 - away.x * away.x - away.y * away.y, 0.0F);
            const float veil = camera.black + camera.glare * near * near;
            for (int i = 0; i < 3; ++i) light[i] = std::min(light[i] * gain * stripes[3 * x + i] + veil, 255.0F);
            const float luma = 0.299F * light[0] + 0.587F * light[1] + 0.114F * light[2];
            channels[0].at(x, y) = luma;
            channels[1].at(x / 2, y / 2) += (light[2] - luma) * (0.25F / 1.772F);
            channels[2].at(x / 2, y / 2) += (light[0] - luma) * (0.25F / 1.402F);
        }
    }
    return channels;
}

void sharpen(Channel& channel, float strength, float sigma, int step) {
    if (strength == 0) return;
    Channel soft = channel;
    blur_along(soft, sigma, step);
    for (std::size_t k = 0; k < soft.values.size(); ++k)
        channel.values[k] += strength * (channel.values[k] - soft.values[k]);
}

void develop(const Channel& channel, int plane, Window window, Shot& shot) {
    const int shift = plane == 0 ? 0 : 1;
    const int stride = (shot.width + shift) >> shift;
    shot.planes[plane].resize(static_cast<std::size_t>(stride) * ((shot.height + shift) >> shift));
    for (int y = 0; y < channel.height; ++y) {
        std::ranges::transform(std::span(channel.values).subspan(y * channel.width, channel.width),
                               shot.planes[plane].begin() + ((window.y >> shift) + y) * stride + (window.x >> shift),
                               [zero = plane == 0 ? 0.5F : 128.5F](float value) {
                                   return static_cast<std::uint8_t>(std::clamp(static_cast<int>(value + zero), 0, 255));
                               });
    }
}

}  // namespace

Frame Shot::frame() const {
    const auto chroma = [&](int i) {
        return Plane{planes[i].data(), (width + 1) / 2, (width + 1) / 2, (height + 1) / 2};
    };
    return {{Plane{planes[0].data(), width, width, height}, chroma(1), chroma(2)}, 1, 1};
}

Camera Camera::any(Random& random, float detail) {
    const auto at_times = [&](double chance, float most) {
        return random.chance(chance) ? between(random, 0, most) : 0;
    };
    Camera camera{.gain = random.chance(0.5) ? 1 : between(random, 0.55F, 1.35F)};
    camera.black = at_times(0.4, 50);
    camera.blur = at_times(0.6, 0.8F * detail);
    camera.smear = at_times(0.25, 0.8F * detail);
    camera.sharpening = at_times(0.25, 1);
    camera.noise = at_times(0.4, 9);
    camera.scanlines = at_times(0.12, 0.4F);
    camera.scanline_pitch = std::max(detail * between(random, 0.9F, 1.1F), 2.1F);
    camera.quantum = at_times(0.7, std::min(25 * detail, 45.0F));
    return camera;
}

Camera Camera::harsh(Random& random, float detail) {
    Camera camera = any(random, detail);
    if (random.chance(0.15)) {
        camera.sharpening = between(random, 0.5F, 2.5F);
        camera.sharpening_down = camera.sharpening * between(random, 0, 1);
    }
    if (random.chance(0.15)) {
        camera.mask = between(random, 0.2F, 0.8F);
        camera.mask_pitch = between(random, 2, std::max(3.0F, 2 * detail));
        camera.mask_colour = random.chance(0.4) ? 1 : 0;
        camera.scanlines = between(random, 0, 0.75F);
        camera.scanline_pitch = between(random, 2, std::max(3.0F, 2 * detail));
        camera.blur /= 3;
    }
    if (random.chance(0.05)) camera.noise = between(random, 8, 20);
    return camera;
}

void Camera::retake(const Picture& picture, Rect changed, Shot& shot) const {
    const Rect seen = bounds_of(warp(changed.grown(1))).grown(2);
    const auto even = [](float at, int size) { return std::clamp(static_cast<int>(at) & ~1, 0, size); };
    Window window{even(seen.x, shot.width), even(seen.y, shot.height)};
    window.width = even(seen.right(), shot.width) - window.x;
    window.height = even(seen.bottom(), shot.height) - window.y;
    const std::array<Channel, 3> channels = exposed(*this, picture, shot, window);
    for (int i = 0; i < 3; ++i) develop(channels[i], i, window, shot);
}

Shot Camera::shoot(const Picture& picture, int width, int height, Random& random) const {
    Shot shot{width, height};
    std::array<Channel, 3> channels = exposed(*this, picture, shot, {0, 0, width, height});
    for (int i = 0; i < 3; ++i) {
        Channel& channel = channels[i];
        blur_along(channel, i == 0 ? std::hypot(blur, smear) : std::hypot(blur / 2, smear), 1);
        blur_along(channel, i == 0 ? blur : blur / 2, channel.width);
        sharpen(channel, i == 0 ? sharpening : 0, 1 + blur, 1);
        sharpen(channel, i == 0 ? sharpening_down : 0, 1 + blur, channel.width);
        for (std::size_t k = 0; noise > 0 && k < channel.values.size(); ++k) {
            const std::uint64_t bits = random.next();
            const int bell = static_cast<int>((bits & 255) + (bits >> 8 & 255) + (bits >> 16 & 255)) - 382;
            channel.values[k] += noise * bell / (i == 0 ? 128 : 256);
        }
        if (quantum > 1) quantise(channel, quantum);
        develop(channel, i, {}, shot);
    }
    return shot;
}

}  // namespace longbar
