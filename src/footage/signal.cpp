#include "footage/signal.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "footage/art.hpp"

namespace longbar {

namespace {

constexpr float kCarrierPixels = 1.5F;  // one cycle; each line is a third of one later
constexpr float kHaloPixels = 2.5F;

using Light = std::vector<float>;
using Lights = std::array<Light, 3>;

// A Gaussian about a point `delay` samples back. Samples are `step` apart, and beyond the ends there is black.
Light spread(const Light& light, float sigma, int step, float delay = 0) {
    if (sigma < 0.25F) return light;
    const int reach = static_cast<int>(std::ceil(2.3F * sigma));
    std::vector<float> weights;
    float total = 0;
    for (int tap = -reach; tap <= reach; ++tap)
        total += weights.emplace_back(std::exp(-tap * tap / (2 * sigma * sigma)));
    Light soft(light.size());
    for (int tap = -reach; tap <= reach; ++tap) {
        const std::ptrdiff_t shift = (tap - std::lround(delay)) * step;
        const float weight = weights[tap + reach] / total;
        const std::ptrdiff_t end = std::ssize(light) - std::max<std::ptrdiff_t>(shift, 0);
        for (std::ptrdiff_t i = std::max<std::ptrdiff_t>(-shift, 0); i < end; ++i) soft[i] += weight * light[i + shift];
    }
    return soft;
}

void swell_along(Light& light, float radius, int step) {
    for (int done = 0; static_cast<float>(done) < radius; ++done) {
        const float share = std::min(radius - static_cast<float>(done), 1.0F);
        const Light before = light;
        for (std::size_t i = step; i + step < light.size(); ++i) {
            const float brightest = std::max(std::max(before[i - step], before[i + step]), before[i]);
            light[i] += share * (brightest - before[i]);
        }
    }
}

Rgb off_white(Random& random) { return mixed({255, 255, 255}, any_colour(random, 255), between(random, 0, 0.35F)); }

float luma_of(float red, float green, float blue) { return 0.299F * red + 0.587F * green + 0.114F * blue; }

void through_cable(const Signal& signal, Lights& lights, int width, float pixel) {
    auto& [red, green, blue] = lights;
    Light luma(red.size());
    for (std::size_t i = 0; i < luma.size(); ++i) {
        luma[i] = luma_of(red[i], green[i], blue[i]);
        red[i] -= luma[i];
        blue[i] -= luma[i];
    }
    const Light soft = spread(luma, signal.luma_blur * pixel, 1);
    const Light echo = spread(soft, 0.8F * pixel, 1, 0.4F * pixel);
    const Light soft_red = spread(red, signal.chroma_blur * pixel, 1, signal.chroma_delay * pixel);
    const Light soft_blue = spread(blue, signal.chroma_blur * pixel, 1, signal.chroma_delay * pixel);
    std::vector<std::pair<float, float>> carrier(3 * width);
    for (int i = 0; i < 3 * width; ++i) {
        const float turns = signal.phase + (i % width) / pixel / kCarrierPixels + std::floor(1.0F * i / width) / 3;
        const float angle = 2 * std::numbers::pi_v<float> * turns;
        carrier[i] = {signal.crawl * std::cos(angle), signal.crawl * std::sin(angle)};
    }
    for (int y = 0, i = 0; i < std::ssize(luma); ++y) {
        for (const auto& [cosine, sine] : std::span(carrier).subspan(static_cast<int>(y / pixel) % 3 * width, width)) {
            const float edge = soft[i] - echo[i];
            const float dots = (blue[i] - 0.8F * soft_blue[i]) * cosine + (red[i] - 0.8F * soft_red[i]) * sine;
            const float grey = soft[i] + signal.ringing * edge + dots;
            red[i] = grey + soft_red[i] + edge * sine;
            blue[i] = grey + soft_blue[i] + edge * cosine;
            green[i] = (grey - luma_of(red[i], 0, blue[i])) / luma_of(0, 1, 0);
            ++i;
        }
    }
}

void off_a_screen(const Signal& signal, Lights& lights, int width, float pixel) {
    const auto blurred = [&](const Light& light, float sigma) { return spread(spread(light, sigma, 1), sigma, width); };
    for (Light& light : lights) {
        for (float& value : light) value = std::clamp(value, 0.0F, 255.0F);
        for (const int step : {1, width}) swell_along(light, signal.swell * pixel, step);
        const Light far = blurred(light, signal.halo > 0 ? kHaloPixels * pixel : 0);
        light = blurred(light, signal.spot * pixel);
        for (std::size_t i = 0; i < light.size(); ++i) light[i] = signal.exposure * (light[i] + signal.halo * far[i]);
    }
}

}  // namespace

Signal Signal::untinted(Random& random, float worst) {
    Signal signal;
    if (random.chance(0.6)) {
        signal = {.luma_blur = between(random, 0, 0.7F),
                  .chroma_blur = between(random, 0.3F, 1.8F),
                  .chroma_delay = between(random, -0.6F, 1.2F),
                  .crawl = random.chance(0.6) ? between(random, 0, 0.7F) : 0,
                  .phase = between(random, 0, 1),
                  .ringing = random.chance(0.6) ? between(random, 0, 1.6F) : 0};
    }
    if (random.chance(0.3)) {
        signal.spot = between(random, 0.2F, 1.1F * worst);
        signal.halo = random.chance(0.5) ? between(random, 0, 0.35F) : 0;
        signal.exposure = std::pow(3.6F, between(random, 0, worst));
        signal.spill = random.chance(0.5) ? between(random, 0, 0.5F) : 0;
    }
    if (random.chance(0.4)) signal.saturation = random.chance(0.25) ? 0 : between(random, 0.3F, 1.7F);
    if (random.chance(0.45)) signal.crush = between(random, 0, 45);
    if (random.chance(0.55)) signal.gamma = std::exp(between(random, -0.55F, 0.8F));
    return signal;
}

Signal Signal::any(Random& random) {
    Signal signal = untinted(random, 1);
    if (random.chance(0.3)) signal.white = off_white(random);
    return signal;
}

Signal Signal::overexposed(Random& random) {
    const bool swells = random.chance(0.7);
    Signal signal{.swell = swells ? between(random, 0.3F, 1.1F) : 0,
                  .spot = between(random, 0.2F, swells ? 0.7F : 1.1F),
                  .exposure = swells ? between(random, 0.9F, 1.9F) : between(random, 2.2F, 6)};
    if (random.chance(0.4)) signal.halo = between(random, 0, 0.12F);
    if (random.chance(0.4)) signal.spill = between(random, 0, 0.25F);
    signal.saturation = between(random, 0.7F, 1.2F);
    signal.crush = between(random, 0, 60);
    if (random.chance(0.75)) signal.white = off_white(random);
    return signal;
}

Picture Signal::carry(const Picture& picture, float pixel) const {
    Lights lights;
    for (std::size_t channel = 0; channel < lights.size(); ++channel) {
        lights[channel].resize(picture.pixels.size());
        for (std::size_t i = 0; i < picture.pixels.size(); ++i) lights[channel][i] = picture.bytes()[3 * i + channel];
    }
    if (chroma_blur > 0) through_cable(*this, lights, picture.width, pixel);
    if (spot > 0) off_a_screen(*this, lights, picture.width, pixel);
    std::array<std::array<std::uint8_t, 3>, 256> tones;
    for (int level = 0; level < 256; ++level) {
        const Rgb tone = mixed({}, white, std::pow(std::max(level - crush, 0.0F) / (255 - crush), gamma));
        tones[level] = {tone.red, tone.green, tone.blue};
    }
    Picture carried(picture.width, picture.height);
    for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
        const float excess = spill * std::max(std::max({lights[0][i], lights[1][i], lights[2][i]}) - 255, 0.0F);
        const float grey = luma_of(lights[0][i], lights[1][i], lights[2][i]);
        for (std::size_t channel = 0; channel < lights.size(); ++channel) {
            const float level = excess + grey + saturation * (lights[channel][i] - grey);
            carried.bytes()[3 * i + channel] = tones[static_cast<int>(std::clamp(level + 0.5F, 0.0F, 255.0F))][channel];
        }
    }
    return carried;
}

Picture combed(Picture later, const Picture& earlier, int line) {
    for (int y = 0; y < later.height; ++y) {
        const float share = line == 0 ? 0.5F : static_cast<float>(y / line % 2);
        for (int x = 0; x < later.width && share > 0; ++x) {
            if (later.at(x, y) != earlier.at(x, y)) later.at(x, y) = mixed(later.at(x, y), earlier.at(x, y), share);
        }
    }
    return later;
}

}  // namespace longbar
