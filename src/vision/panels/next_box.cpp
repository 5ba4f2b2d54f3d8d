#include "vision/panels/next_box.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "tracking/cell_sets.hpp"
#include "vision/cells/cells.hpp"
#include "vision/geometry/rects.hpp"
#include "vision/geometry/regions.hpp"

namespace longbar {

namespace {

// Pieces are centred to half a cell, so tiles are tried at every half cell.
constexpr int kAcross = 11;
constexpr int kDown = 5;
constexpr float kLegible = 0.3F;

// Inside a field, a piece with larger cells than this share of the field's is the falling one.
constexpr float kLargestInset = 0.9F;

Rect half_step_tile(Rect box, Cell step) {
    return part_of(box, 4, 4, {step.column / 2.0F - 1, step.row / 2.0F + 0.5F, 1, 1});
}

// Of a piece that is in the middle of its box.
std::array<Cell, 4> steps_of(Piece piece) {
    const Cells& cells = offsets_of(spawn_orientation(piece));
    const auto [left, right] = std::ranges::minmax(cells, {}, &Cell::column);
    std::array<Cell, 4> steps;
    std::ranges::transform(cells, steps.begin(), [&, sum = left.column + right.column](Cell cell) {
        return Cell{2 + 2 * cell.row - cells.back().row, 5 + 2 * cell.column - sum};
    });
    return steps;
}

// Reads the tiles of a box as they are asked for.
class BoxReader {
public:
    BoxReader(const FlatFrame& screen, Rect box) : screen_(screen), box_(box) {}

    std::optional<Preview> piece_at(Cell shift) {
        std::vector<Cell> missing;
        std::vector<Rect> tiles;
        for (const Piece piece : kPieces) {
            for (const Cell step : steps_of(piece)) {
                const Cell at{step.row + shift.row, step.column + shift.column};
                if (std::exchange(known_[index_of(at)], true)) continue;
                missing.push_back(at);
                tiles.push_back(half_step_tile(box_, at));
            }
        }
        const std::vector<CellReading> fresh = read_tiles(screen_, tiles);
        for (std::size_t i = 0; i < fresh.size(); ++i) cells_[index_of(missing[i])] = fresh[i];
        std::optional<Preview> found;
        for (const Piece piece : kPieces) {
            const std::optional<Preview> preview = match(piece, shift);
            if (preview && found) return std::nullopt;
            if (preview) found = preview;
        }
        return found;
    }

private:
    static int index_of(Cell step) { return step.row * kAcross + step.column; }

    std::optional<Preview> match(Piece piece, Cell shift) const {
        Point offset{shift.column / 2.0F, shift.row / 2.0F};
        Cell at{};
        float centred = 1;
        Point middle;
        for (const Cell step : steps_of(piece)) middle = middle + Point{step.column / 8.0F, step.row / 8.0F};
        float spread = 0;
        float swelling = 0;
        for (const Cell step : steps_of(piece)) {
            at = {step.row + shift.row, step.column + shift.column};
            const CellReading& cell = cells_[index_of(at)];
            if (cell.block < 0.5F || cell.centred < kLegible) return std::nullopt;
            offset = offset + cell.offset * 0.25F;
            centred = std::min(centred, cell.centred);
            const Point away = Point{step.column / 2.0F, step.row / 2.0F} - middle;
            spread += away.x * away.x + away.y * away.y;
            swelling += away.x * cell.offset.x + away.y * cell.offset.y;
        }
        const float size = 1 + swelling / spread;
        const Rect box = part_of(box_, 4, 4, {offset.x + 2 - 2 * size, offset.y + 2 - 2 * size, 4 * size, 4 * size});
        return Preview{piece, box, half_step_tile(box, {at.row - shift.row, at.column - shift.column}), centred};
    }

    const FlatFrame& screen_;
    Rect box_;
    std::array<CellReading, kAcross * kDown> cells_;
    std::array<bool, kAcross * kDown> known_{};
};

// A second look, with the box moved to where the first one put it.
std::optional<Preview> confirmed(const FlatFrame& screen, std::optional<Preview> first) {
    constexpr float kConvincing = 0.6F;
    const auto second = first ? BoxReader(screen, first->box).piece_at({0, 0}) : std::nullopt;
    return second && second->piece == first->piece && second->centred > kConvincing ? second : std::nullopt;
}

// Joins the patches that could be blocks of one piece. `reach` is the widest gap, as a share of a patch.
std::vector<Rect> groups_of_blocks(std::vector<Rect> patches, Rect tile, float reach = 0.7F) {
    constexpr float kShortestReach = 0.3F;
    constexpr std::size_t kMaxPatches = 1500;
    std::erase_if(patches, [&](Rect patch) {
        return patch.width < 0.2F * tile.width || patch.height < 0.2F * tile.height || patch.width > 8 * tile.width ||
               patch.height > 4 * tile.height || patch.width > 5.5F * patch.height * tile.width / tile.height;
    });
    patches.resize(std::min(patches.size(), kMaxPatches));
    std::vector<Rect> groups;
    while (!patches.empty()) {
        std::vector<Rect> members{patches.back()};
        patches.pop_back();
        for (std::size_t i = 0; i < members.size(); ++i) {
            const Rect member = members[i];
            const Rect near = member.grown(reach * std::min({member.width, member.height, 0.6F * tile.width}));
            const auto touched = std::ranges::partition(patches, [&](Rect other) {
                const auto [less, more] = std::minmax(member.height, other.height);
                return shared_area(near, other) == 0 || more > 2.6F * less;
            });
            members.insert(members.end(), touched.begin(), touched.end());
            patches.erase(touched.begin(), touched.end());
        }
        if (members.size() > 4 && reach / 2 > kShortestReach) {  // a caption may stand close to the piece
            std::ranges::copy(groups_of_blocks(members, tile, reach / 2), std::back_inserter(groups));
            continue;
        }
        if (members.size() <= 4) groups.push_back(std::accumulate(members.begin(), members.end(), members[0], joined));
        if (members.size() > 1) groups.insert(groups.end(), members.begin(), members.end());
    }
    return groups;
}

}  // namespace

std::optional<Preview> read_preview(const FlatFrame& screen, Rect box) {
    BoxReader reader(screen, box);
    for (const int down : {0, -1, 1}) {
        for (const int across : {0, 1, -1, 2, -2}) {
            if (const auto preview = reader.piece_at({down, across}); preview) return preview;
        }
    }
    return std::nullopt;
}

std::optional<Preview> find_inset_preview(const FlatFrame& screen, Rect field) {
    const Thumbnail top(screen, cells_at(field, {0, 0, kColumns, kPanelRows + 1}), 1, Thumbnail::Of::Glow);
    for (const Preview& preview : find_previews(screen, top, field)) {
        if (preview.block.width < kLargestInset * field.width / kColumns) return preview;
    }
    // It may touch the walls, or the stack.
    const FieldCells cells(read_cells(screen, field));
    const Board seen = either(cells.lit, cells.junk);
    std::optional<Preview> best;
    for (const bool right : {true, false}) {
        for (float size = 0.5F; size < kLargestInset && !best && seen.filled(0, right ? kColumns - 2 : 1);) {
            const Rect box = cells_at(
                field, {right ? kColumns - 0.12F - 3.38F * size : -0.5F * size, -0.9F * size, 4 * size, 4 * size});
            best = confirmed(screen, read_preview(screen, box));
            if (best && best->block.width > kLargestInset * field.width / kColumns) best.reset();
            size *= 1.09F;
        }
    }
    return best;
}

std::vector<Preview> find_previews(const FlatFrame& screen, const Thumbnail& glow, Rect field) {
    const Rect tile = tile_at(field, 0);
    std::vector<Preview> found;
    const auto consider = [&](Rect guess, float columns) {
        const float size = guess.width / 4 / tile.width;
        const float stretch = guess.height / 4 / tile.height / size;
        const bool known =
            std::ranges::any_of(found, [&](const Preview& other) { return likeness(other.box, guess) > 0.6F; });
        if (known || size < 0.3F || size > 2 || stretch < 0.78F || stretch > 1.28F) return;
        const auto preview = confirmed(screen, BoxReader(screen, guess).piece_at({0, 0}));
        if (preview && columns == (preview->piece == Piece::I ? 4 : preview->piece == Piece::O ? 2 : 3))
            found.push_back(*preview);
    };
    for (const int threshold : {75, 130, 40}) {
        for (const Rect patch : groups_of_blocks(bright_patches(glow, threshold), tile)) {
            for (const auto& [columns, rows] : {std::pair(3.0F, 2.0F), {2, 2}, {4, 1}}) {
                const Rect cells = part_of(patch, columns - 0.125F, rows - 0.125F, {0, 0, columns, rows});
                // The height of one row says little about its pitch.
                const float height =
                    rows == 1 && std::abs(cells.height * 4 / cells.width * tile.width / tile.height - 1) < 0.4F
                        ? cells.width * tile.height / tile.width
                        : cells.height * 4 / rows;
                consider(centred(cells, cells.width * 4 / columns, height), columns);
            }
        }
    }
    return found;
}

}  // namespace longbar
