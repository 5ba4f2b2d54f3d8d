#include "footage/art.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include "draw/lettering.hpp"
#include "vision/geometry/rects.hpp"

namespace longbar {

namespace {

constexpr int kPixelSide = 7;
constexpr int kSmoothSide = 18;

// Other ways to write a glyph than Longbar's own.
constexpr std::pair<char, Strokes> kForms[] = {
    {'0', "30507183857758381705031130"},
    {'0', "107081877818070110"},
    {'0', "206082866828060220"},
    {'0', "20506171828668382717060220"},
    {'0', "30506183857758382705031130"},
    {'1', "214048 0888"},
    {'1', "3140 4048 0888"},
    {'1', "225058"},
    {'1', "204048 1878"},
    {'1', "124048 0888"},
    {'2', "011070818273642516070888"},
    {'2', "01107081826435160708 0888"},
    {'2', "007081837414050888"},
    {'2', "021120607182730888"},
    {'2', "01107081837414050888"},
    {'3', "108043 33738487781807"},
    {'3', "008053 337485877818 0718"},
    {'3', "0110708183743474858778 781807"},
    {'3', "00808808 2484"},
    {'3', "1080714433 44748587781807"},
    {'4', "686040040585"},
    {'4', "6860500506 0686"},
    {'4', "000585 7078"},
    {'4', "6860300405 0595"},
    {'4', "300585 6268"},
    {'5', "700003738487781807"},
    {'5', "7000026283 8387781807"},
    {'5', "8000047485877808"},
    {'5', "80100423638486682807"},
    {'5', "80000373848778180706"},
    {'6', "60301102071878878574 0474"},
    {'6', "8170100107187887857404"},
    {'6', "603002071878878473 0373"},
    {'6', "800008888404"},
    {'6', "5014050628688685642414"},
    {'7', "010080 8081633638"},
    {'7', "008038"},
    {'7', "01008081543538"},
    {'7', "02008082 824548"},
    {'8', "10607172 100102 0213 137485877818070514 7263"},
    {'8', "1070818374140301 0110 7485877818070514"},
    {'8', "1050616253 100102 0275 8687781807 0514 7586"},
    {'8', "10607172 100102 0224748687781807 0615 7253"},
    {'8', "2060717364241311 1120 6485876828070524"},
    {'9', "84140301107081866758 5818"},
    {'9', "8414030110708187781807"},
    {'9', "840400808808"},
    {'9', "841403011070818658 5818"},
    {'9', "3874838260200203246474"},
    {'A', "080230508288 0585"},
    {'A', "084088 2666"},
    {'A', "0801107081 8188 0484"},
    {'B', "0008 00708183 0474 858778 7808 8374 7485"},
    {'B', "00607173640400 0008 6485877808"},
    {'C', "8170301102061738 387887"},
    {'C', "8170100107187887"},
    {'C', "80000888"},
    {'D', "0008 006082866808"},
    {'D', "00708187780800"},
    {'D', "005071828677580800"},
    {'E', "80000888 0474"},
    {'F', "800008 0474"},
    {'G', "80301102061738888454"},
    {'G', "81701001071878878444"},
    {'I', "0080 4048 0888"},
    {'J', "8087781807"},
    {'K', "0008 8004 2388"},
    {'M', "0800438088 4345"},
    {'N', "0800 0187 8088"},
    {'N', "0800 0286 8088"},
    {'O', "107081877818070110"},
    {'O', "0080880800"},
    {'P', "08007081847505"},
    {'R', "080070818465 0565 4588"},
    {'R', "080070818374 0474 748588"},
    {'S', "71601001031474858778 781807"},
    {'S', "801001031474858778 7808"},
    {'S', "800004848808"},
    {'U', "000718788780"},
    {'V', "0004488480"},
    {'V', "0003488380"},
    {'W', "0008458880 4345"},
    {'X', "000187 8788 8081 810708"},
    {'Y', "0003147483 8380 4448"},
    {'Z', "008081070888"},
    {',', "474839"},
    {',', "4848"},
    {'-', "1474"},
    {'+', "0484 4147"},
    {'%', "8008 0010110100 7787887877"},
};

std::string strokes_for(char glyph, Random& random) {
    std::vector<Strokes> forms{strokes_of(glyph)};
    for (const auto& [letter, strokes] : kForms) {
        if (letter == glyph) forms.push_back(strokes);
    }
    if (glyph != '?') return std::string(forms[random.below(static_cast<int>(forms.size()))]);
    constexpr std::array<Strokes, 9> kMarks{"7018",
                                            "601468",
                                            "207428",
                                            "0286 0682 4147",
                                            "0484 0686",
                                            "480301204260818348",
                                            "0000 8808 0808",
                                            "0284 0484 0686 0282",
                                            "0363848818071585"};
    return std::string(kMarks[random.below(kMarks.size())]);
}

}  // namespace

Rgb any_colour(Random& random, float brightest) {
    std::array<float, 3> channels{1, between(random, 0, 1), between(random, 0, 0.35F)};
    const float grey = random.chance(0.12) ? 1 : random.chance(0.3) ? between(random, 0, 0.7F) : 0;
    if (random.chance(0.4)) channels[1] *= 0.3F;
    random.shuffle(std::span<float>(channels));
    const auto level = [&](int i) { return static_cast<std::uint8_t>(brightest * std::lerp(channels[i], 1.0F, grey)); };
    return {level(0), level(1), level(2)};
}

Palette bright_palette(Random& random) {
    const auto white = static_cast<std::uint8_t>(random.between(225, 255));
    return {Rgb{white, white, white}, any_colour(random, between(random, 100, 255)),
            any_colour(random, between(random, 150, 255))};
}

Palette glitched_palette(Random& random) {
    const auto colour = [&] {
        return any_colour(random, random.chance(0.6) ? between(random, 50, 120) : between(random, 120, 255));
    };
    Palette palette{colour(), colour(), colour()};
    if (random.chance(0.6)) palette[random.chance(0.6) ? 0 : 1] = {};
    return palette;
}

BlockStyle BlockStyle::any(Random& random) {
    if (random.chance(0.6)) {
        const float size = random.chance(0.8) ? 2 : 3;
        return {.glints = {{0, 0, 1, 1}, {1, 1, size, 1}, {1, 1, 1, size}}};
    }
    BlockStyle style{between(random, 6.6F, 7.3F), between(random, 0, 1.2F), between(random, 0.4F, 1.2F),
                     between(random, 0, 0.4F)};
    if (random.chance(0.85)) style.glints = {{1, 1, between(random, 1, 2.5F), between(random, 1, 2.5F)}};
    return style;
}

void BlockStyle::paint(Picture& picture, Rect tile, int kind, const Palette& palette) const {
    const auto fill = [&](Rect part, Rgb colour) {
        const Rect rect = part_of(tile, 8, 8, part);
        picture.fill(rect, colour, std::min({rounding * tile.width / 8, rect.width / 2, rect.height / 2}));
    };
    const Rect body = Rect{0, 0, 7, 7}.grown((side - 7) / 2);
    fill(body, kind == 1 ? mixed(palette[2], palette[0], shaded_rim) : mixed(palette[kind - 1], {}, shaded_rim));
    if (kind == 1 || shaded_rim > 0) fill(body.grown(-rim), palette[kind - 1]);
    for (const Rect glint : glints) fill(glint, palette[0]);
}

void paint_ghost(Picture& picture, Rect tile, Rgb colour, bool hollow, int parity) {
    for (int y = 0; y < 7; ++y) {
        for (int x = (y + parity) % 2; x < 7; x += 2) {
            if (!hollow || x % 6 == 0 || y % 6 == 0)
                picture.fill(part_of(tile, 8, 8, {1.0F * x, 1.0F * y, 1, 1}), colour);
        }
    }
}

void paint_curtain(Picture& picture, Rect row, const Palette& palette) {
    picture.fill(row, {});
    picture.fill(part_of(row, 1, 8, {0, 0, 1, 2}), palette[2]);
    picture.fill(part_of(row, 1, 8, {0, 2, 1, 3}), palette[0]);
    picture.fill(part_of(row, 1, 8, {0, 5, 1, 2}), palette[1]);
}

void paint_shapes(Picture& picture, Rect area, float brightness, Random& random) {
    Picture shapes(static_cast<int>(area.width), static_cast<int>(area.height),
                   any_colour(random, brightness * between(random, 0, 255)));
    const float size = std::min(area.width, area.height);
    for (int count = random.between(2, 16); count > 0; --count) {
        const Rgb colour = any_colour(random, brightness * between(random, 0, 255));
        Rect shape{between(random, -0.2F, 1) * area.width, between(random, -0.2F, 1) * area.height,
                   between(random, 0.03F, 0.7F) * size, between(random, 0.03F, 0.7F) * size};
        if (random.chance(0.7)) {
            shapes.fill(shape, colour, random.chance(0.6) ? std::min(shape.width, shape.height) / 2 : 0);
            continue;
        }
        shape.width = shape.height = 1 + shape.width / 8;
        const float bend = between(random, -0.2F, 0.2F);
        float heading = between(random, 0, 2 * std::numbers::pi_v<float>);
        for (int step = 0; step < 40; ++step, heading += bend) {
            shapes.fill(shape, colour, shape.width / 2);
            shape.x += std::cos(heading) * shape.width / 3;
            shape.y += std::sin(heading) * shape.width / 3;
        }
    }
    picture.paste(shapes, static_cast<int>(area.x), static_cast<int>(area.y));
}

Font::Font(Kind kind, std::uint64_t seed)
    : kind_(kind), seed_(seed), side_(kind == Kind::Pixel ? kPixelSide : kSmoothSide) {
    Random random(seed);
    tight_marks_ = random.chance(0.5);
    if (kind == Kind::Pixel) {
        gap_ = 1.0F / kPixelSide;
        pen_width_ = random.chance(0.85) ? 1 : 0.55F;
        pen_height_ = 0.55F;
        return;
    }
    width_ = between(random, 0.58F, 1.05F);
    gap_ = between(random, 0.08F, 0.35F);
    pen_height_ = between(random, 0.35F, 0.85F);
    pen_width_ = std::min(pen_height_ / width_ * between(random, 1, 1.4F), 1.25F);
    slant_ = random.chance(0.1) ? between(random, 0, 0.2F) : 0;
}

float Font::advance_of(char glyph) const {
    const bool narrow = glyph == '_' || (tight_marks_ && (glyph == ',' || glyph == ':'));
    return (width_ + gap_) * (narrow ? 0.45F : 1);
}

float Font::width_of(std::string_view text, float height) const {
    float width = -gap_;
    for (const char glyph : text) width += advance_of(glyph);
    return width * height;
}

// One row more than a capital, for the tail of a comma.
const std::vector<float>& Font::mask_of(char glyph) {
    std::vector<float>& mask = masks_[glyph];
    if (!mask.empty()) return mask;
    Random random = Random::stream(seed_, glyph);
    const std::string strokes = strokes_for(glyph, random);
    const bool pixels = kind_ == Kind::Pixel;
    const bool thin = glyph == '1' || glyph == 'I' || glyph == 'T' || glyph == 'L' || glyph == 'Y';
    const float inset = thin && (pixels || random.chance(0.5)) ? 1 : 0;
    const float waist = between(random, -0.45F, 0.45F);
    const Rect box{1 + (pixels ? inset : inset / 2) / pen_width_, 1, (7 - inset) / pen_width_ - 2, 7 / pen_height_ - 2};
    const float roughness = pixels ? between(random, 0, 0.25F) : 0;
    for (int row = 0; row < side_ + side_ / kPixelSide; ++row) {
        for (int column = 0; column < side_; ++column) {
            const float y = (row + 0.5F) * 7 / side_;
            const float x = (column + 0.5F) * 7 / side_;
            const float bent = y + waist * std::max(1 - std::abs(y - 3.5F) / 3, 0.0F);
            const float ink = 1 - distance_to(strokes, box, x / pen_width_, bent / pen_height_);
            mask.push_back(pixels ? (ink + between(random, -roughness, roughness) > 0 ? 1 : 0)
                                  : std::clamp(0.5F + ink * pen_height_ * side_ / 7, 0.0F, 1.0F));
        }
    }
    return mask;
}

std::vector<float> Font::paint(Picture& picture, std::string_view text, float x, float y, float height, Rgb colour) {
    std::vector<float> middles;
    x -= gap_ * height / 2;
    for (const char glyph : text) {
        const float middle = middles.emplace_back(x + advance_of(glyph) * height / 2);
        x += advance_of(glyph) * height;
        if (glyph == ' ' || glyph == '_') continue;
        const std::vector<float>& mask = mask_of(glyph);
        const auto ink_at = [&](float across, float down) {
            const float v = (down - y) / height;
            const float u = ((across - middle) / height + slant_ * (v - 0.5F)) / width_ + 0.5F;
            const auto index =
                static_cast<std::size_t>(static_cast<int>(v * side_)) * side_ + static_cast<int>(u * side_);
            return u >= 0 && u < 1 && v >= 0 && index < mask.size() ? mask[index] : 0;
        };
        for (int row = static_cast<int>(y); row < y + 1.15F * height; ++row) {
            for (int column = static_cast<int>(middle - 0.65F * height); column < middle + 0.65F * height; ++column) {
                const float ink = ink_at(column + 0.25F, row + 0.25F) + ink_at(column + 0.75F, row + 0.25F) +
                                  ink_at(column + 0.25F, row + 0.75F) + ink_at(column + 0.75F, row + 0.75F);
                picture.blend(column, row, colour, ink / 4);
            }
        }
    }
    return middles;
}

}  // namespace longbar
