#include "vision/glyphs.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "draw/lettering.hpp"
#include "vision/rects.hpp"

namespace longbar {

namespace {

constexpr int kSide = 8;
constexpr int kFine = 4;  // shapes are drawn at this many points to a sample, each way
constexpr int kBlock = -1;
constexpr float kUnit = 4096;
constexpr float kFaintestInk = 12;        // standard deviation of the luma
constexpr float kLetterHandicap = 0.06F;  // D resembles 0, and B resembles 8

// Samples with a mean of 0 and a length of kUnit, in integers so that their products vectorise.
using Outline = std::array<std::int16_t, kSide * kSide>;
using Samples = std::array<float, kSide * kSide>;

// Digits as games and overlays tend to set them: a broad nib, so uprights are twice as thick as bars.
constexpr std::array<Strokes, 16> kBroadNib{
    "30507183857758381705031130",
    "3140 4048 1888",
    "01106081827364351607 0888",
    "1080 7034 446485877818 07",
    "6068 604305 0595",
    "0070 0003 037384877818 07",
    "70301102071878878574 0474",
    "010080 8081633638",
    "1060 7172 1101 0213 1374 8587 7818 0705 0514 7263",
    "8414 0301 1070 8186 6758 5818",
    "08023050 8288 5082 0585",
    "0008 0070 8183 0474 8587 0878",
    "81602002 0206 06286887",
    "0008 0060 608286 8668 0868",
    "80000888 0474",
    "800008 0474",
};

struct Pen {
    Rect box;  // of the strokes, in eighths of the tile
    float half_width;
    float half_height;
};

constexpr Pen kBroadPen{{1, 0.5F, 5, 6}, 1, 0.55F};
constexpr Pen kRoundPen{{0.96F, 0.62F, 5.08F, 5.76F}, 0.62F, 0.62F};  // as draw_text has it

std::optional<Outline> shape_of(Samples samples, float least_spread) {
    const float mean = std::accumulate(samples.begin(), samples.end(), 0.0F) / samples.size();
    for (float& sample : samples) sample -= mean;
    const float length = std::sqrt(std::inner_product(samples.begin(), samples.end(), samples.begin(), 0.0F));
    if (length <= least_spread * kSide) return std::nullopt;
    Outline shape;
    std::ranges::transform(samples, shape.begin(),
                           [&](float x) { return static_cast<std::int16_t>(x * kUnit / length); });
    return shape;
}

Samples drawn(Strokes strokes, Pen pen) {
    const Rect box{pen.box.x / pen.half_width, pen.box.y / pen.half_height, pen.box.width / pen.half_width,
                   pen.box.height / pen.half_height};
    Samples samples{};
    for (int y = 0; y < kSide * kFine; ++y) {
        for (int x = 0; x < kSide * kFine; ++x) {
            const float distance =
                distance_to(strokes, box, (x + 0.5F) / kFine / pen.half_width, (y + 0.5F) / kFine / pen.half_height);
            samples[y / kFine * kSide + x / kFine] += distance < 1 ? 1 : 0;
        }
    }
    return samples;
}

// Each sample gives `share` to both its neighbours, across and then down.
Samples blurred(Samples samples, float share) {
    for (const int step : {1, kSide}) {
        const Samples sharp = samples;
        for (int i = 0; i < kSide * kSide; ++i) {
            const int along = i / step % kSide;
            const float beside = (along > 0 ? sharp[i - step] : 0) + (along < kSide - 1 ? sharp[i + step] : 0);
            samples[i] = (1 - 2 * share) * sharp[i] + share * beside;
        }
    }
    return samples;
}

struct Template {
    int value;
    Outline shape;
};

// A row of blocks has the pitch of a number and could pass for 444 or 888, so blocks compete as shapes of no value.
Samples drawn_block(int first, int last) {
    Samples samples{};
    for (int y = first; y <= last; ++y) std::fill_n(samples.begin() + y * kSide + first, last - first + 1, 1);
    return samples;
}

std::vector<Template> all_templates() {
    std::vector<Template> templates;
    for (const Samples& block : {drawn_block(0, 6), drawn_block(1, 5), drawn_block(1, 6), drawn_block(0, 5)}) {
        templates.push_back({kBlock, *shape_of(blurred(block, 0.15F), 0)});
    }
    for (int value = 0; value < 16; ++value) {
        const Strokes ours = strokes_of("0123456789ABCDEF"[value]);
        for (const Samples& samples : {drawn(kBroadNib[value], kBroadPen), drawn(ours, kRoundPen)}) {
            for (const float share : {0.06F, 0.24F})
                templates.push_back({value, *shape_of(blurred(samples, share), 0)});
        }
    }
    return templates;
}

}  // namespace

Glyph read_glyph(const Frame& frame, Rect tile, int base) {
    static const std::vector<Template> kTemplates = all_templates();
    Samples samples;
    for (int i = 0; i < kSide * kSide; ++i) {
        const int row = i / kSide;
        samples[i] = frame.planes[0].mean(
            part_of(tile, kSide, kSide, {static_cast<float>(i % kSide), static_cast<float>(row), 1, 1}));
    }
    const std::optional<Outline> seen = shape_of(samples, kFaintestInk);
    Glyph best;
    for (const auto& [value, shape] : kTemplates) {
        if (!seen || value >= base) break;
        const int product = std::inner_product(shape.begin(), shape.end(), seen->begin(), 0);
        const float match = static_cast<float>(product) / (kUnit * kUnit) - (value > 9 ? kLetterHandicap : 0);
        if (match > best.match) best = {value, match};
    }
    return best.value == kBlock ? Glyph{} : best;
}

}  // namespace longbar
