#include "draw/scene_painter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "draw/lettering.hpp"

namespace longbar {

namespace {

using namespace palette;
using namespace place;

// A block fills seven eighths of its tile, and catches the light in its top left corner.
Picture tile_of(std::uint8_t kind, int level, int scale) {
    const auto unit = static_cast<float>(scale);
    Picture tile(kTile * scale, kTile * scale, kWell);
    if (kind == 0) return tile;
    const Rgb colour = block_colour(kind, level);
    const Rgb rim = kind == 1 ? mixed(block_colour(3, level), colour, 0.35F) : mixed(colour, kWell, 0.22F);
    tile.fill(Rect{0, 0, 7, 7}.scaled(unit), rim, 0.9F * unit);
    tile.fill(Rect{0.7F, 0.7F, 5.6F, 5.4F}.scaled(unit), colour, 0.7F * unit);
    tile.fill(Rect{1, 1, 2, 1.6F}.scaled(unit), mixed(colour, kWhite, 0.8F), 0.7F * unit);
    return tile;
}

void draw_panel(Picture& picture, Rect panel, float unit) {
    picture.fill(panel.grown(1.5F).scaled(unit), kRim, 3.5F * unit);
    picture.fill(panel.scaled(unit), kWell, 2 * unit);
}

Picture backdrop(int scale, const std::vector<std::string>& notes) {
    const auto unit = static_cast<float>(scale);
    Picture picture(kWidth * scale, kHeight * scale);
    for (int y = 0; y < picture.height; ++y) {
        const Rgb shade = mixed(kSky, kDusk, static_cast<float>(y) / picture.height);
        std::fill_n(&picture.at(0, y), picture.width, shade);
    }
    for (const Rect panel : {kField.grown(2), Rect{94, 19, 84, 17}, Rect{188, 46, 63, 31}, Rect{188, 98, 40, 48},
                             Rect{188, 154, 48, 27}}) {
        draw_panel(picture, panel, unit);
    }
    const auto write = [&](std::string_view text, float x, float y, float size, Rgb colour) {
        draw_text(picture, text, x * unit, y * unit, size * unit, colour);
    };
    write("LINES", 99, 25, 6, kLabel);
    write("SCORE", 192, 52, 6, kLabel);
    write("NEXT", 196, 103, 6, kLabel);
    write("LEVEL", 192, 158, 6, kLabel);
    write("LONGBAR", 12, 48, 10, kWhite);
    picture.fill(Rect{12, 61, 69, 2}.scaled(unit), kAccent, unit);
    float y = 72;
    for (const std::string& note : notes) {
        write(note.substr(0, kNoteLetters), 12, std::exchange(y, y + 9), kNoteSize, kLabel);
    }
    return picture;
}

}  // namespace

ScenePainter::ScenePainter(int scale, const std::vector<std::string>& notes)
    : scale_(scale), picture_(backdrop(scale, notes)) {}

void ScenePainter::add_panel(Rect panel) { draw_panel(picture_, panel, static_cast<float>(scale_)); }

const Picture& ScenePainter::paint(const Scene& scene) {
    const bool recoloured = !shown_ || shown_->level != scene.level;
    for (std::size_t kind = 0; recoloured && kind < tiles_.size(); ++kind) {
        tiles_[kind] = tile_of(kind, scene.level, scale_);
    }
    for (int cell = 0; cell < kCells; ++cell) {
        if (!recoloured && shown_->blocks[cell] == scene.blocks[cell]) continue;
        picture_.paste(tiles_[std::min<int>(scene.blocks[cell], 3)],
                       (static_cast<int>(kField.x) + cell % kColumns * kTile) * scale_,
                       (static_cast<int>(kField.y) + cell / kColumns * kTile) * scale_);
    }
    if (recoloured || shown_->next != scene.next) paint_preview(scene.next);
    if (recoloured || shown_->lines != scene.lines || shown_->score != scene.score) paint_counters(scene);
    shown_ = scene;
    return picture_;
}

void ScenePainter::paint_preview(std::optional<Piece> next) {
    picture_.fill(kNext.scaled(scale_), kWell);
    if (!next) return;
    const Cells& cells = offsets_of(spawn_orientation(*next));
    const auto [left, right] = std::ranges::minmax(cells, {}, &Cell::column);
    const int x = static_cast<int>(kNext.x + kNext.width / 2) - (left.column + right.column + 1) * kTile / 2;
    const int y = static_cast<int>(kNext.y + kNext.height / 2) - (cells.back().row + 1) * kTile / 2;
    for (const Cell cell : cells) {
        picture_.paste(tiles_[block_kind(*next)], (x + cell.column * kTile) * scale_, (y + cell.row * kTile) * scale_);
    }
}

void ScenePainter::paint_counters(const Scene& scene) {
    // A number longer than its room is set smaller.
    const auto write = [&](const std::string& digits, Rect room, bool flush_right) {
        room = room.scaled(scale_);
        const auto count = static_cast<float>(digits.size());
        const float size = std::min(room.height, room.width / count);
        picture_.fill(room, kWell);
        draw_text(picture_, digits, flush_right ? room.right() - size * count : room.x,
                  room.y + (room.height - size) / 2, size, kWhite);
    };
    write(fmt::format("{:03}", scene.lines), {kLines.x - 16, kLines.y, kLines.width + 16, kTile}, true);
    write(fmt::format("{:06}", scene.score), {kScore.x, kScore.y, kScore.width + kTile, kTile}, false);
    write(fmt::format("{:02}", scene.level), {kLevel.x, kLevel.y, kLevel.width + kTile, kTile}, false);
}

}  // namespace longbar
