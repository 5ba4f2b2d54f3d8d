#include "footage/studio.hpp"

#include <algorithm>
#include <cmath>

#include "draw/scene_painter.hpp"
#include "tracking/games/dark_levels.hpp"
#include "vision/geometry/rects.hpp"

namespace longbar {

namespace {

constexpr Rgb kWhite{255, 255, 255};
constexpr float kBoothRows = 30;
constexpr float kCapital = 7 / 8.0F;  // of a tile

float booth_columns(Panels panels) { return panels == Panels::Beside ? 19 : 12; }

// A first place that runs on from 9 into the letters.
std::string lettered(std::int64_t number, int digits) {
    const std::string text = fmt::format("{:0{}}", number, digits + 1);
    const int first = (text[0] - '0') * 10 + text[1] - '0';
    return static_cast<char>(first < 10 ? '0' + first : 'A' + first - 10) + text.substr(2);
}

std::string score_text(std::int64_t score, ScoreStyle style) {
    switch (style) {
        case ScoreStyle::Capped: return fmt::format("{:06}", std::min<std::int64_t>(score, kMaxoutScore));
        case ScoreStyle::Letters: return lettered(score % 3'600'000, 6);
        case ScoreStyle::SevenDigits: return fmt::format("{:07}", score % 10'000'000);
        case ScoreStyle::Hidden: return "";
        default: break;
    }
    std::string text = std::to_string(score);
    for (int at = static_cast<int>(text.size()) - 3; at > 0 && style != ScoreStyle::Plain; at -= 3)
        text.insert(at, style == ScoreStyle::Commas ? "," : "_");
    return text;
}

}  // namespace

Studio::Studio(const Script& script, int players)
    : script_(script), font_(script.smooth_font ? Font::Kind::Smooth : Font::Kind::Pixel, script.seed) {
    Random random = Random::stream(script.seed, 1);
    style_ = BlockStyle::any(random);
    wall_ = mixed(any_colour(random, between(random, 170, 255)), kWhite, 0.3F);
    const bool original = script.panels == Panels::Original;
    const int rows = players > 4 && script.panels == Panels::Beside ? 2 : 1;
    const int across = (players + rows - 1) / rows;
    const Point needed{original ? 32 : across * booth_columns(script.panels) + 2, rows * kBoothRows};
    const float height = original ? needed.y : std::max(needed.y, needed.x * 9 / 16);
    tile_ = script.height / height > 11 ? 16 : 8;
    margin_ = tile_ / 8 * (original ? 1 : random.between(1, 3));
    backdrop_ = Picture(static_cast<int>(std::round(original ? 32 : height * 16 / 9) * tile_),
                        static_cast<int>(std::round(height) * tile_));
    paint_wallpaper(random);
    const Point first{std::round((backdrop_.width / tile_ - needed.x) / 2) + 1, std::round((height - needed.y) / 2)};
    for (int player = 0; player < players; ++player) {
        const int column = player / rows;
        const Point step{booth_columns(script.panels) * column, kBoothRows * (player % rows)};
        booths_.push_back(original ? original_booth(random) : broadcast_booth(first + step, random));
        const Rect upper = part_of(booths_.back().field, kColumns, kRows, {0, 1, 10, 10});
        Random own = Random::stream(script.seed, 10 + player);
        if (script.picture_behind) paint_shapes(backdrop_, upper, between(own, 0.15F, 0.28F), own);
    }
    picture_ = backdrop_;
}

Rect Studio::tiles(Point origin, Rect part) const {
    return Rect{origin.x + part.x, origin.y + part.y, part.width, part.height}.scaled(tile_);
}

void Studio::paint_wallpaper(Random& random) {
    if (script_.panels != Panels::Original) {
        if (random.chance(0.5)) paint_shapes(backdrop_, bounds(), between(random, 0.3F, 1), random);
        for (int i = 0; script_.look_alikes && i < 12; ++i) {
            const Point at{between(random, 0, bounds().width / tile_), between(random, 0, bounds().height / tile_)};
            for (const Cell cell : offsets_of(spawn_orientation(kPieces[i % kPieceCount])))
                backdrop_.fill(tiles(at, {1.0F * cell.column, 1.0F * cell.row, kCapital, kCapital}), {150, 125, 70});
        }
        return;
    }
    const Rgb stone = mixed({110, 110, 110}, any_colour(random, 130), 0.3F);
    for (int i = 0; i < 1500; ++i) {
        const Rect slab = tiles({1.0F * random.between(-1, 31), 1.0F * random.between(-1, 29)},
                                {0, 0, 1.0F * random.between(1, 3), 1.0F * random.between(1, 2)});
        backdrop_.fill(slab, {});
        backdrop_.fill(slab.grown(-tile_ / 8), stone);
    }
}

void Studio::frame(Rect inside) {
    backdrop_.fill(inside.grown(margin_ + tile_ * 3 / 8), {});
    backdrop_.outline(inside.grown(margin_), wall_, tile_ / 4);
}

// The label stands at the top, and the value at the bottom.
Studio::Sign Studio::panel(Rect inside, std::string_view label, float size) {
    frame(inside);
    const float small = std::min(kCapital * tile_, inside.width / font_.width_of(label, 1));
    if (!label.empty())
        font_.paint(backdrop_, label, middle_x(inside) - font_.width_of(label, small) / 2, inside.y, small, kWhite);
    return {{inside.x, inside.bottom() - size * tile_, inside.width, size * kCapital * tile_}, 0.5F};
}

Studio::Booth Studio::original_booth(Random& random) {
    const auto at = [&](Rect place) { return place.scaled(tile_ / place::kTile); };
    const auto sign = [&](Rect place) { return Sign{at({place.x, place.y, place.width + 8, 7})}; };
    const auto print = [&](std::string_view text, float x, float y, Rgb colour = kWhite) {
        font_.paint(backdrop_, text, x * tile_, y * tile_, kCapital * tile_, colour);
    };
    for (const Rect inside : {Rect{12, 6, 10, 20}, Rect{12, 3, 11, 1}, Rect{24, 3, 7, 7}, Rect{24, 13, 4, 5},
                              Rect{24, 20, 5, 2}, Rect{1, 9, 9, 17}}) {
        frame(inside.scaled(tile_));
    }
    print("LINES", 13, 3);
    print("TOP", 24, 4);
    print("010000", 24, 5);
    print("SCORE", 24, 7);
    print("NEXT", 24, 13);
    print("LEVEL", 24, 20);
    for (int piece = 0; piece < kPieceCount; ++piece)
        print(fmt::format("{:03}", random.below(120)), 6, 12.0F + 2 * piece, {220, 60, 20});
    return {at(place::kField), at(part_of(place::kNext, 4, 4, {0, 1, 4, 2})), sign(place::kScore),
            sign({place::kLines.x - 8, place::kLines.y, place::kLines.width, 8}), sign(place::kLevel)};
}

// Every booth gets the same random numbers.
Studio::Booth Studio::broadcast_booth(Point origin, Random random) {
    Booth booth{tiles(origin, {1, 8, 10, 20})};
    const bool labelled = random.chance(0.5);
    const float size = between(random, 0.9F, 1.1F);
    const auto add = [&](Rect part, std::string_view label, float scale = 1) {
        return panel(tiles(origin, part), label, size * scale);
    };
    const auto add_score = [&](Rect part, float scale) {
        booth.lead = add(part, labelled ? "SCORE" : "", scale);
        booth.score = booth.lead;
        booth.score.room.y -= 1.3F * booth.lead.room.height;
    };
    frame(booth.field);
    if (script_.panels == Panels::Above) {
        add_score({1, 0.5F, 10, 3.5F}, 1);
        booth.lines = add({1, 5, 3, 2}, "LINES", 0.85F);
        booth.level = add({5, 5, 2, 2}, "LV", 0.8F);
        frame(booth.next = tiles(origin, {8, 5.25F, 3, 1.5F}));
    } else if (script_.panels == Panels::Beside) {
        add_score({1, 3, 10, 4}, 1.1F);
        frame(tiles(origin, {12.5F, 8, 5, 3}));
        booth.next = tiles(origin, {13, 8.5F, 4, 2});
        booth.lines = add({12.5F, 12.5F, 5, 2.5F}, "LINES");
        booth.level = add({12.5F, 16.5F, 5, 2.5F}, labelled ? "LEVEL" : "LV");
        if (script_.look_alikes) booth.statistic = add({12.5F, 21, 4, 2.5F}, "EFF");
        if (script_.look_alikes) booth.pace = add({12.5F, 25.5F, 5.5F, 2.5F}, "PACE", 0.7F);
    } else {
        add_score({1, 3, 6.5F, 4}, 0.8F);
        booth.lines = add({8.4F, 6, 2.6F, 1}, "", 0.78F);
        booth.level = {tiles(origin, {1, 8, 2.4F, 0.8F})};
        booth.next = tiles(origin, {8.4F, 8, 2.6F, 1.3F});
        if (script_.look_alikes) booth.pace = add({1, 0.5F, 6.5F, 1.7F}, "RUNWAY", 0.7F);
    }
    return booth;
}

Palette Studio::palette_at(int level) const {
    Random random = Random::stream(script_.seed, 100 + (level < kFirstGlitchedLevel ? level % 10 : level));
    if (level < kFirstGlitchedLevel) return bright_palette(random);
    Palette palette = glitched_palette(random);
    if (style_.glints.empty() && palette[1] == Rgb{}) palette[1] = palette[2];  // or those blocks would be invisible
    return palette;
}

void Studio::restore(Rect area) {
    const int left = std::max(static_cast<int>(area.x), 0);
    const int count = std::min(static_cast<int>(std::ceil(area.right())), picture_.width) - left;
    for (int y = std::max(static_cast<int>(area.y), 0); y < std::min<float>(area.bottom(), picture_.height); ++y)
        std::copy_n(&backdrop_.at(left, y), count, &picture_.at(left, y));
}

void Studio::write(Sign sign, std::string_view text, Rgb colour) {
    const Rect room = sign.room;
    if (room.width == 0) return;
    restore({room.x, room.y, room.width, room.height * 1.14F});
    const float height = std::min(room.height, room.width / std::max(font_.width_of(text, 1), 1.0F));
    font_.paint(picture_, text, room.x + sign.align * (room.width - font_.width_of(text, height)), room.y, height,
                colour);
}

void Studio::paint_panels(const Booth& booth, const Scene& scene, const Palette& palette) {
    const bool original = script_.panels == Panels::Original;
    const bool inset = script_.panels == Panels::Inset;
    write(booth.score, score_text(scene.score, script_.score_style));
    const bool four_digits = scene.lines >= 1000 && script_.score_style != ScoreStyle::Capped;
    write(booth.lines, four_digits ? std::to_string(scene.lines) : (original ? "-" : "") + lettered(scene.lines, 3));
    // The original's display means nothing this far on.
    const bool garbled = original && scene.level >= kFirstGlitchedLevel;
    write(booth.level, garbled ? fmt::format("{:02X}", scene.level * 77 % 256) : fmt::format("{:02}", scene.level));
    if (script_.look_alikes) {
        const std::int64_t lead = scene.score - 30'000;
        write(booth.lead, (lead < 0 ? "-" : "") + score_text(std::abs(lead), script_.score_style),
              lead < 0 ? Rgb{255, 30, 30} : Rgb{30, 255, 30});
        write(booth.pace, score_text(scene.score + 1'200'000 - 3000 * scene.lines, script_.score_style));
        write(booth.statistic, fmt::format("{:03}", 300 - 7 * scene.lines % 200));
    }
    if (!inset) restore(booth.next);
    if (!scene.next) return;
    const Cells& cells = offsets_of(spawn_orientation(*scene.next));
    const auto [left, right] = std::ranges::minmax(cells, {}, &Cell::column);
    const float x = inset ? 3.0F - right.column : 1.5F - (left.column + right.column) / 2.0F;
    const float y = inset ? 0 : 0.5F - cells.back().row / 2.0F;
    for (const Cell cell : cells) {
        const Rect tile = part_of(booth.next, 4, 2, {x + cell.column, y + cell.row, 1, 1});
        picture_.fill(tile, {});
        style_.paint(picture_, tile, block_kind(*scene.next), palette);
    }
}

void Studio::paint_interruption(const Booth& booth, Display::Mode mode) {
    const auto part = [&](Rect cells) { return part_of(booth.field, kColumns, kRows, cells); };
    const auto print = [&](std::string_view text, float column, float row) {
        const Rect at = part({column, row, 1, kCapital});
        font_.paint(picture_, text, at.x, at.y, at.height, kWhite);
    };
    const bool original = script_.panels == Panels::Original;
    if (mode == Display::Mode::Banner) {
        picture_.fill(part({-0.9F, 15.4F, 11.8F, 4.2F}), wall_.red > 180 ? Rgb{190, 30, 70} : Rgb{30, 70, 190});
        print("MATCH 3", 1.5F, 17);
        return;
    }
    picture_.fill(original ? bounds() : booth.field, {});
    print(mode == Display::Mode::Pause ? "PAUSE" : "LEVEL", 2.5F, 6);
    if (mode != Display::Mode::Menu) return;
    for (int level = 0; level < 10; ++level) {
        const Point at{2.0F * (level % 5), 8 + 2 * std::floor(level / 5.0F)};
        picture_.outline(part({at.x + 0.2F, at.y, 1.6F, 1.8F}), wall_, tile_ / 8);
        print(std::to_string(level), at.x + 0.5F, at.y + 0.5F);
    }
    print("1 " + score_text(10'000, ScoreStyle::Capped), 1, 15);
}

void Studio::paint_booth(Booth& booth, const Display& display) {
    const Scene& scene = display.scene;
    const bool afresh = !booth.shown || booth.shown->mode != display.mode || booth.shown->scene.level != scene.level ||
                        booth.shown->curtain_rows > display.curtain_rows;
    const Palette palette = palette_at(scene.level);
    if (afresh) restore(script_.panels == Panels::Original ? bounds() : booth.field.grown(tile_));
    for (int cell = 0; cell < kCells; ++cell) {
        const int row = cell / kColumns;
        const bool under_panels = script_.panels == Panels::Inset && row < 2;
        const bool curtain = row < display.curtain_rows;
        if (!afresh && !under_panels && !curtain && booth.shown->scene.blocks[cell] == scene.blocks[cell]) continue;
        const Rect tile = part_of(booth.field, kColumns, kRows, {1.0F * (cell % kColumns), 1.0F * row, 1, 1});
        restore(tile);
        if (scene.blocks[cell] != 0) style_.paint(picture_, tile, std::min<int>(scene.blocks[cell], 3), palette);
        if (curtain) paint_curtain(picture_, tile, palette);
    }
    const Scene& old = afresh ? scene : booth.shown->scene;
    if (afresh || script_.panels == Panels::Inset || old.next != scene.next || old.score != scene.score ||
        old.lines != scene.lines) {
        paint_panels(booth, scene, palette);
    }
    if (display.mode != Display::Mode::Game) paint_interruption(booth, display.mode);
    booth.shown = display;
}

const Picture& Studio::paint(std::span<const Display> displays) {
    for (std::size_t player = 0; player < booths_.size(); ++player) {
        if (booths_[player].shown != displays[player]) paint_booth(booths_[player], displays[player]);
    }
    return picture_;
}

}  // namespace longbar
