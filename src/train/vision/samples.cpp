#include "train/vision/samples.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "footage/art.hpp"
#include "footage/camera.hpp"
#include "footage/signal.hpp"
#include "vision/geometry/rects.hpp"
#include "vision/networks.hpp"

namespace longbar {

namespace {

float scale_between(Random& random, float low, float high) { return low * std::pow(high / low, between(random, 0, 1)); }
float bell(Random& random, float deviation) { return deviation * static_cast<float>(random.normal()); }

std::string any_text(Random& random, int length) {
    constexpr std::string_view kMarks = ",,,,--++%:??  ____";
    const double digits = random.chance(0.6) ? 0.9 : 0.1;
    std::string text;
    for (int i = 0; i < length; ++i) {
        text += random.chance(0.17)     ? kMarks[random.below(kMarks.size())]
                : random.chance(digits) ? static_cast<char>('0' + (random.chance(0.1) ? 0 : random.below(10)))
                                        : static_cast<char>('A' + random.below(random.chance(0.25) ? 6 : 26));
    }
    return text;
}

Font any_font(Random& random) {
    const Font::Kind kind = random.chance(0.6) ? Font::Kind::Pixel : Font::Kind::Smooth;
    return {kind, random.next()};
}

void paint_blocks(Picture& picture, Rect first, Rect area, Random& random) {
    const BlockStyle style = BlockStyle::any(random);
    const Palette palette = bright_palette(random);
    for (Rect tile = first; tile.y < area.bottom(); tile.y += tile.height) {
        for (tile.x = first.x; tile.x < area.right(); tile.x += tile.width) {
            if (random.chance(0.8)) style.paint(picture, tile, random.between(1, 3), palette);
        }
    }
}

class CellSamples final : public SampleSource {
public:
    explicit CellSamples(Random& random) : tile_(8.0F * std::array{1, 1, 2, 2, 2, 3}[random.below(6)]) {
        const int side = kSide * static_cast<int>(tile_);
        Picture picture(side, side, random.chance(0.2) ? any_colour(random, between(random, 0, 50)) : Rgb{});
        const bool glitched = random.chance(0.2);
        const bool cabled = !glitched && tile_ < 24 && random.chance(0.62);
        if (random.chance(glitched ? 0.04 : cabled ? 0.1 : 0.65)) {
            const Rect area = Rect{between(random, -4, 2), between(random, -4, 2), 8, 8}.scaled(tile_);
            paint_shapes(picture, area, glitched ? 0.12F : between(random, 0.12F, 0.36F), random);
        }
        paint_field(picture, glitched, random);
        if (random.chance(0.4)) paint_walls(picture, random);
        if (random.chance(cabled ? 0.15 : 0.35)) paint_overlay(picture, random);
        if (cabled)
            picture =
                (random.chance(0.2) ? Signal::overexposed(random) : Signal::any(random)).carry(picture, tile_ / 8);
        const float zoom = scale_between(random, tile_ == 8 ? 0.5F : 0.4F, tile_ == 8 ? 2.5F : 1.5F);
        const float squeeze = random.chance(0.08) ? 0.45F : scale_between(random, 0.75F, 1.2F);
        const Point size{side * zoom, side * std::max(zoom * squeeze, std::min(zoom, 0.5F))};
        Camera camera = (glitched ? Camera::any : Camera::harsh)(random, zoom * tile_ / 8);
        if (cabled) camera.blur /= 2;
        if (glitched) camera.noise /= 3;
        if (glitched) camera.quantum /= 2;
        if (!glitched && random.chance(0.15)) camera.glare = between(random, 30, 130);
        camera.glare_at = {between(random, 0, size.x), between(random, 0, size.y)};
        camera.glare_radius = size.x * between(random, 0.4F, 2);
        camera.warp = warp_ = Warp::between({0, 0, 1.0F * side, 1.0F * side},
                                            corners_of({bell(random, 0.5F), bell(random, 0.5F), size.x, size.y}));
        shot_ = camera.shoot(picture, static_cast<int>(size.x), static_cast<int>(size.y), random);
    }

    std::optional<Label> cut(Random& random, std::span<float> inputs) const override {
        const int row = random.between(1, kSide - 2);
        const int column = random.between(1, kSide - 2);
        const std::optional<CellKind> kind = kinds_[row * kSide + column];
        if (!kind) return std::nullopt;
        const auto off = [&] { return random.chance(0.2) ? between(random, -0.5F, 0.5F) : bell(random, 0.07F); };
        const Point offset{off(), off()};
        const Point size{std::exp(bell(random, 0.05F)), std::exp(bell(random, 0.05F))};
        const Rect tile{column + kBlockMiddle * (1 - size.x) - offset.x, row + kBlockMiddle * (1 - size.y) - offset.y,
                        size.x, size.y};
        const Frame frame = shot_.frame();
        const float middle = (tile.x + kBlockMiddle * size.x) * tile_;
        const bool mirrored = random.chance(0.15);
        cell_inputs({frame, mirrored ? warp_.after(Warp::mirror(2 * middle)) : warp_}, tile.scaled(tile_), inputs);
        Label label{static_cast<int>(*kind)};
        if (kind == CellKind::Block) label.offset = {mirrored ? -offset.x : offset.x, offset.y};
        return label;
    }

private:
    static constexpr int kSide = 6;

    Rect tile_at(int cell) const {
        return Rect{1.0F * (cell % kSide), std::floor(1.0F * cell / kSide), 1, 1}.scaled(tile_);
    }

    void paint_field(Picture& picture, bool glitched, Random& random) {
        const BlockStyle style = BlockStyle::any(random);
        Palette palette = glitched ? glitched_palette(random) : bright_palette(random);
        if (!glitched && random.chance(0.3))
            palette[random.between(1, 2)] = any_colour(random, between(random, 75, 150));
        const double density = between(random, 0.05F, 0.95F);
        const int curtain_rows = random.chance(0.04) ? random.between(3, kSide) : 0;
        const bool backed = random.chance(0.5);
        const double ghosts = !glitched && tile_ > 8 && random.chance(0.1) ? 0.4 : 0;
        const double traces = random.chance(0.2) ? 0.6 : 0;
        const double moving = !glitched && random.chance(0.15) ? 0.35 : 0;
        Picture earlier = picture;
        for (int cell = 0; cell < kSide * kSide; ++cell) {
            kinds_[cell] = CellKind::Empty;
            const int kind = random.between(1, 3);
            const bool has_moved = random.chance(moving);
            if (cell < curtain_rows * kSide) {
                paint_curtain(picture, tile_at(cell), palette);
                kinds_[cell] = CellKind::Curtain;
            } else if (random.chance(density)) {
                if (backed) picture.fill(tile_at(cell), {});
                style.paint(picture, tile_at(cell), kind, palette);
                kinds_[cell] = CellKind::Block;
                const Rgb glint = palette[0];
                const bool shines = !style.glints.empty() && glint.red + glint.green + glint.blue > 65;
                if (kind > 1 && palette[kind - 1] == Rgb{} && !shines) kinds_[cell].reset();
            } else if (random.chance(ghosts)) {
                paint_ghost(picture, tile_at(cell), palette[kind - 1], random.chance(0.5), random.below(2));
            } else if (random.chance(traces)) {
                paint_trace(picture, tile_at(cell), palette[kind - 1], glitched ? 0.08F : 0.25F, random);
            }
            if (moving > 0 && !has_moved) copy_tile(picture, tile_at(cell), earlier);
        }
        if (moving > 0) picture = combed(std::move(picture), earlier, random.below(tile_ == 8 ? 1 : 3));
    }

    // What a codec or a scaler leaves along the edges of a block that has gone.
    static void paint_trace(Picture& picture, Rect tile, Rgb colour, float strongest, Random& random) {
        const Rgb faint = mixed({}, colour, between(random, 0.02F, strongest));
        for (const Rect edge : {Rect{0, -1, 7, 1}, Rect{0, 7, 7, 1}, Rect{-1, 0, 1, 7}, Rect{7, 0, 1, 7}}) {
            if (random.chance(0.45)) picture.fill(part_of(tile, 8, 8, edge).grown(-tile.width / 32), faint);
        }
    }

    static void copy_tile(const Picture& from, Rect tile, Picture& to) {
        for (int y = static_cast<int>(tile.y); y < tile.bottom(); ++y) {
            for (int x = static_cast<int>(tile.x); x < tile.right(); ++x) to.at(x, y) = from.at(x, y);
        }
    }

    void paint_walls(Picture& picture, Random& random) const {
        const Rect inside = Rect{1, 1, kSide - 2, kSide - 2}.scaled(tile_);
        const float margin = tile_ * between(random, 0, 0.35F);
        picture.outline(inside, {}, tile_);
        picture.outline(inside.grown(margin), any_colour(random, between(random, 90, 255)),
                        tile_ * between(random, 0.1F, 0.6F));
    }

    // Lettering, a banner, a picture, or blocks of another size.
    void paint_overlay(Picture& picture, Random& random) {
        const Picture before = picture;
        const Rect area =
            Rect{between(random, -2, 3), between(random, -2, 3), 6, between(random, 2.5F, 7)}.scaled(tile_);
        const int what = random.below(8);
        if (what < 4) {
            if (what < 2) picture.fill(area, any_colour(random, what == 0 ? 0 : between(random, 90, 255)));
            const float height = tile_ * scale_between(random, 0.45F, 2.2F);
            for (float y = area.y; y + height < area.bottom();) {
                any_font(random).paint(picture, any_text(random, 9), area.x, y, height,
                                       any_colour(random, between(random, 170, 255)));
                y += height * between(random, 1.15F, 3);
            }
        } else if (what == 4) {
            paint_shapes(picture, area, 1, random);
        } else {
            const float scale = random.chance(0.65) ? between(random, 0.35F, 0.7F) : between(random, 1.5F, 2.5F);
            const int axes = random.below(4);
            picture.fill(area, {});
            paint_blocks(picture, {area.x, area.y, tile_ * (axes == 0 ? 1 : scale), tile_ * (axes == 1 ? 1 : scale)},
                         area, random);
        }
        for (int cell = 0; cell < kSide * kSide; ++cell) {
            int changed = 0;
            int bright = 0;
            for (int i = 0; i < 7 * 7; ++i) {
                const int x = static_cast<int>(tile_at(cell).x + (i % 7) * tile_ / 8);
                const int y = static_cast<int>(tile_at(cell).y + std::floor(i / 7.0F) * tile_ / 8);
                const Rgb now = picture.at(x, y);
                changed += now == before.at(x, y) ? 0 : 1;
                bright += now != before.at(x, y) && std::max({now.red, now.green, now.blue}) > 110 ? 1 : 0;
            }
            if (changed > 1) kinds_[cell].reset();
            if (bright > 10) kinds_[cell] = CellKind::Junk;
        }
    }

    float tile_;
    std::array<std::optional<CellKind>, kSide * kSide> kinds_;
    Warp warp_;
    Shot shot_;
};

class LineOfText final : public SampleSource {
public:
    explicit LineOfText(Random& random) : height_(7.0F * random.between(1, 2)), text_(any_text(random, 10)) {
        Font font = any_font(random);
        const float left = 2 * height_;
        const float right = left + font.width_of(text_, height_);
        Picture picture(static_cast<int>(right + left), static_cast<int>(3 * height_));
        const Rect whole{0, 0, 1.0F * picture.width, 1.0F * picture.height};
        if (random.chance(0.25)) paint_shapes(picture, whole, between(random, 0.1F, 0.4F), random);
        const Rgb ink =
            random.chance(0.7) ? Rgb{255, 255, 255} : mixed(any_colour(random, 255), {255, 255, 255}, 0.15F);
        if (random.chance(0.14)) {
            paint_no_text(picture, whole, random);
        } else {
            middles_ = font.paint(picture, text_, left, height_, height_, ink);
            for (const float side : {-1.0F, 1.0F}) {
                const float y = height_ * (1 + side * (1 + random.between(1, 3) / 7.0F));
                if (random.chance(0.25)) font.paint(picture, any_text(random, 8), left, y, height_, ink);
            }
            const Rect inside{left, height_, right - left, height_};
            const float gap = height_ * between(random, 0.14F, 1);
            const float tall = random.chance(0.5) ? height_ : 0;
            if (random.chance(0.5)) {
                picture.outline(Rect{inside.x, inside.y - tall, inside.width, inside.height + 2 * tall}.grown(gap),
                                any_colour(random, between(random, 120, 255)), height_ * between(random, 0.1F, 0.5F));
            }
        }
        const bool cabled = random.chance(0.4);
        if (cabled) picture = Signal::untinted(random, 0.55F).carry(picture, height_ / 7);
        const float zoom = height_ == 7 ? scale_between(random, 0.9F, 2.2F) : scale_between(random, 0.48F, 1.4F);
        const Point size{whole.width * zoom * scale_between(random, 0.85F, 1.25F), whole.height * zoom};
        Camera camera = Camera::harsh(random, zoom * height_ / 7 * 0.85F);
        if (cabled) camera.blur /= 2;
        camera.warp = warp_ =
            Warp::between(whole, corners_of({bell(random, 0.5F), bell(random, 0.5F), size.x, size.y}));
        shot_ = camera.shoot(picture, static_cast<int>(size.x), static_cast<int>(size.y), random);
        width_ = whole.width;
    }

    std::optional<Label> cut(Random& random, std::span<float> inputs) const override {
        const float across =
            height_ * (random.chance(0.25) ? scale_between(random, 0.62F, 1.45F) : std::exp(bell(random, 0.1F)));
        float x = between(random, height_, width_ - height_);
        if (!middles_.empty() && random.chance(0.45))
            x = middles_[random.below(static_cast<int>(middles_.size()))] + across * between(random, -0.13F, 0.13F);
        Label label;
        for (std::size_t i = 0; i < middles_.size(); ++i) {
            const float away = std::abs(middles_[i] - x) / across;
            if (text_[i] == ' ' || text_[i] == '_' || away > 0.25F) continue;
            if (away > 0.13F) return std::nullopt;
            label.kind = static_cast<int>(kGlyphs.find(text_[i] == 'O' ? '0' : text_[i]));
        }
        const float top = height_ * (1 + bell(random, 0.055F));
        const float step = (height_ * (2 + bell(random, 0.055F)) - top) / kTextRows;
        const float wide = across / kTextRows * kWindowColumns;
        const Frame frame = shot_.frame();
        std::array<float, kWindowRows * kWindowColumns> window;
        FlatFrame{frame, warp_}.luma({x - wide / 2, top - 2 * step, wide, kWindowRows * step}, kWindowColumns, window);
        return glyph_inputs(window.data(), kWindowColumns, inputs) ? std::optional(label) : std::nullopt;
    }

private:
    void paint_no_text(Picture& picture, Rect whole, Random& random) const {
        const int what = random.below(4);
        if (what == 0) {
            paint_shapes(picture, whole, 1, random);
        } else if (what == 1) {
            const float height =
                height_ * (random.chance(0.6) ? between(random, 0.4F, 0.66F) : between(random, 1.7F, 2.2F));
            const float y = height_ + (height_ - height) * between(random, 0, 1);
            any_font(random).paint(picture, any_text(random, 20), 0, y, height, {255, 255, 255});
        } else {
            const float tile = height_ * (random.chance(0.6) ? 8 / 7.0F : between(random, 0.5F, 1.6F));
            paint_blocks(picture, {0, height_ - tile * random.below(2), tile, tile}, whole, random);
        }
    }

    float height_;
    float width_ = 0;
    std::string text_;
    std::vector<float> middles_;
    Warp warp_;
    Shot shot_;
};

}  // namespace

std::unique_ptr<SampleSource> draw_cells(Random& random) { return std::make_unique<CellSamples>(random); }
std::unique_ptr<SampleSource> draw_line_of_text(Random& random) { return std::make_unique<LineOfText>(random); }

}  // namespace longbar
