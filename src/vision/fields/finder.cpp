#include "vision/fields/finder.hpp"

#include <algorithm>

#include "vision/geometry/rects.hpp"
#include "vision/geometry/regions.hpp"

namespace longbar {

namespace {

constexpr std::size_t kMaxCandidates = 100;

bool are_alike(const Well& a, const Well& b) {
    const float slack = 0.6F + length_of(a.inside[1] - a.inside[0]) / 45;
    return std::ranges::equal(a.inside, b.inside, [&](Point p, Point q) { return length_of(p - q) < slack; });
}

// How far from twice as high as wide.
float oddness(const Well& well) {
    const float shape = length_of(well.inside[3] - well.inside[0]) / length_of(well.inside[1] - well.inside[0]) / 2;
    return std::max(shape, 1 / shape) - 1;
}

// The fields of one picture may differ in size, but hardly in shape.
bool is_shaped_like(Rect well, std::span<const Rect> known) {
    constexpr float kMostStretch = 1.45F;  // from 4:3 to 16:9, and a little more
    const auto is_alike = [&](Rect field) {
        const float stretch = well.width / well.height * field.height / field.width;
        return std::max(stretch, 1 / stretch) < kMostStretch;
    };
    return known.empty() || std::ranges::any_of(known, is_alike);
}

// Noise breaks up the dark runs by which wells are found. In a clean picture, most neighbours are alike.
bool is_grainy(const Thumbnail& glow) {
    constexpr int kAlike = 3;
    std::size_t unlike = 0;
    for (std::size_t i = 1; i < glow.pixels.size(); ++i)
        unlike += std::abs(glow.pixels[i] - glow.pixels[i - 1]) > kAlike ? 1 : 0;
    return 2 * unlike > glow.pixels.size();
}

// By as much as half of one cell of a field.
bool has_changed(Rect area, const Thumbnail& glow, const Thumbnail& earlier) {
    constexpr int kNotable = 20;
    if (earlier.width != glow.width || earlier.height != glow.height) return true;
    const Rect part = common_part(area.scaled(1.0F / glow.scale), {0, 0, 1.0F * glow.width, 1.0F * glow.height});
    int changed = 0;
    for (int y = static_cast<int>(part.y); y < static_cast<int>(part.bottom()); ++y) {
        for (int x = static_cast<int>(part.x); x < static_cast<int>(part.right()); ++x)
            changed += std::abs(glow.at(x, y) - earlier.at(x, y)) > kNotable ? 1 : 0;
    }
    return 2 * kCells * changed > area_of(part);
}

// Where fields stand in rows and columns, one without walls is level with a second and in line with a third.
void add_fields_in_line(const Frame& frame, std::span<const Rect> known, std::vector<Grid>& fields) {
    std::vector<Rect> whole(known.begin(), known.end());
    std::vector<Rect> all = whole;
    for (const Grid& grid : fields) {
        all.push_back(bounds_of(grid.warp(grid.field)));
        if (!grid.is_cut_off(frame)) whole.push_back(all.back());
    }
    std::vector<Rect> tried = whole;
    for (const Rect above : all) {
        for (const Rect beside : whole) {
            const Rect place{above.x, beside.y, above.width, above.height};
            const auto is_there = [&](Rect other) { return overlap(other, place); };
            if (std::abs(beside.height / above.height - 1) > 0.03F || std::ranges::any_of(tried, is_there)) continue;
            tried.push_back(place);
            const Well well{corners_of(place.grown(place.width / kColumns / 10))};
            if (!may_be_a_field(frame, well)) continue;
            const Grid grid = fit_grid(frame, well);
            if (!grid.cells.proves_a_field()) continue;
            std::erase_if(fields, [&](const Grid& other) { return is_there(bounds_of(other.well.inside)); });
            if (fields.size() < kMaxFields) fields.push_back(grid);
        }
    }
}

}  // namespace

bool is_a_field(const Grid& grid) {
    if (!grid.cells.proves_a_field() || (grid.well.crossed && grid.cells.lit.full_rows() == 0)) return false;
    // A lone piece may be a wallpaper's.
    return grid.well.has_walls() || (grid.cells.firm.cell_count() > 4 && !grid.cells.floats() && !grid.blocks_outside);
}

bool may_be_a_field(const Frame& frame, const Well& well) {
    const Rect field{0, 0, kColumns, kRows};
    const FlatFrame screen{frame, Warp::between(field.grown(0.2F), well.inside)};
    std::array<Rect, kColumns> tiles;
    for (int column = 0; column < kColumns; ++column) tiles[column] = tile_at(field, kCells - 1 - column);
    const std::vector<CellReading> floor = read_tiles(screen, tiles);
    const auto junk = std::ranges::count(floor, CellKind::Junk, &CellReading::kind);
    const auto blocks = std::ranges::count(floor, CellKind::Block, &CellReading::kind);
    return blocks > junk / 2 || junk <= 2;  // noise passes for a little junk
}

FieldSearch find_fields(const Frame& frame, std::span<const Rect> known, bool thorough, const Thumbnail& earlier) {
    FieldSearch search{.glow = glow_of(frame)};
    const Thumbnail& glow = search.glow;
    std::vector<Well> wells = find_wells(glow, known);
    if (known.empty() && is_grainy(glow)) std::ranges::copy(find_wells(smoothed(glow)), std::back_inserter(wells));
    for (const Rect box : thorough ? dark_boxes(glow) : std::vector<Rect>{}) {
        if (is_shaped_like_field(box.width, box.height)) wells.push_back({corners_of(box)});
    }
    if (is_shaped_like_field(frame.bounds().width, frame.bounds().height))
        wells.push_back({corners_of(frame.bounds())});
    std::ranges::stable_sort(wells, {}, oddness);
    std::vector<Well> tried;
    std::vector<Grid> grids;
    for (const Well& well : wells) {
        const Rect outline = bounds_of(well.inside);
        const auto is_settled = [&](const Grid& grid) {
            return grid.cells.centred > 0.88F && !grid.blocks_outside && grid.well.walled > 0.9F &&
                   !grid.cells.floats() && !grid.is_cut_off(frame) && grid.cells.lit.cell_count() > 8 &&
                   overlap(bounds_of(grid.well.inside), outline);
        };
        if (tried.size() == kMaxCandidates || !is_shaped_like(outline, known) ||
            std::ranges::any_of(grids, is_settled) ||
            std::ranges::any_of(known, [&](Rect place) { return overlap(place, outline); }) ||
            std::ranges::any_of(tried, [&](const Well& other) { return are_alike(other, well); })) {
            continue;
        }
        tried.push_back(well);
        if ((thorough || has_changed(outline, glow, earlier)) && may_be_a_field(frame, well)) {
            if (const Grid grid = fit_grid(frame, well); is_a_field(grid)) grids.push_back(grid);
        }
        if (oddness(well) < 0.4F && !well.crossed) search.vacant.push_back(well);
    }
    std::ranges::stable_sort(grids, std::greater{}, [&](const Grid& grid) {
        const float trust = (grid.is_cut_off(frame) ? 0.9F : 1) * (grid.blocks_outside ? 0.6F : 1);
        return trust * grid.cells.quality() - oddness(grid.well) + 3 * grid.well.walled;
    });
    const auto outline_of = [](const Grid& grid) { return bounds_of(grid.well.inside); };
    const auto is_taken = [&](const Well& well) {
        return std::ranges::any_of(search.fields,
                                   [&](const Grid& grid) { return overlap(outline_of(grid), bounds_of(well.inside)); });
    };
    for (const Grid& grid : grids) {
        if (!is_taken(grid.well) && search.fields.size() < kMaxFields) search.fields.push_back(grid);
    }
    add_fields_in_line(frame, known, search.fields);
    std::erase_if(search.vacant, is_taken);
    std::ranges::sort(search.fields, {}, [&](const Grid& grid) { return reading_order(outline_of(grid)); });
    return search;
}

}  // namespace longbar
