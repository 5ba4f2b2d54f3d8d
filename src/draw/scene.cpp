#include "draw/scene.hpp"

#include <algorithm>

namespace longbar {

namespace {

auto row_of(Scene& scene, int row) { return scene.blocks.begin() + row * kColumns; }

// The console removes a row at once, while the picture keeps it until the wipe is over.
void restore_wiped_rows(Scene& scene, const Console& console) {
    const int wiped_each_side = console.state == PlayState::Wipe ? console.step_in_state : 0;
    for (int row = kRows - 1; row >= 0; --row) {
        if ((console.wiped_rows & row_bit(row)) == 0) continue;
        std::copy(row_of(scene, 1), row_of(scene, row + 1), row_of(scene, 0));
        std::fill_n(row_of(scene, row), kColumns, 1);
        std::fill_n(row_of(scene, row) + kColumns / 2 - wiped_each_side, 2 * wiped_each_side, 0);
    }
}

}  // namespace

void Scene::draw(Placement placement) {
    for (const Cell cell : placement.cells()) {
        if (cell.row >= 0) block(cell.row, cell.column) = block_kind(placement.piece());
    }
}

void Scene::lock(Placement placement) {
    const auto is_full = [&](int row) { return std::count(row_of(*this, row), row_of(*this, row + 1), 0) == 0; };
    int floor = kRows;
    while (floor > 0 && is_full(floor - 1)) --floor;
    draw(placement);
    for (int row = 0; row < floor; ++row) {
        if (!is_full(row)) continue;
        std::copy_backward(row_of(*this, 0), row_of(*this, row), row_of(*this, row + 1));
        std::fill_n(row_of(*this, 0), kColumns, 0);
    }
}

Scene scene_of(const Console& console, bool preview) {
    Scene scene{.level = console.level, .lines = console.lines, .score = console.score};
    if (preview) scene.next = console.next;
    std::copy_n(console.field.begin(), kCells, scene.blocks.begin());
    restore_wiped_rows(scene, console);
    if (!console.falling_hidden) scene.draw(console.falling);
    return scene;
}

Rgb block_colour(std::uint8_t kind, int level) {
    constexpr Rgb kPale{232, 236, 244};
    constexpr std::array<std::array<Rgb, 2>, 10> kPairs{{
        {{{86, 204, 242}, {72, 112, 240}}},
        {{{176, 226, 84}, {38, 166, 91}}},
        {{{244, 143, 226}, {165, 84, 232}}},
        {{{94, 220, 130}, {70, 128, 240}}},
        {{{98, 232, 196}, {240, 84, 132}}},
        {{{158, 150, 250}, {74, 214, 170}}},
        {{{148, 160, 178}, {240, 96, 72}}},
        {{{214, 72, 104}, {132, 96, 244}}},
        {{{248, 104, 84}, {76, 132, 246}}},
        {{{252, 186, 76}, {236, 88, 64}}},
    }};
    return kind == 0 ? Rgb{} : kind == 1 ? kPale : kPairs[level % 10][kind - 2];
}

}  // namespace longbar
