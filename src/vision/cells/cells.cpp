#include "vision/cells/cells.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

#include "net/perceptron.hpp"
#include "tracking/cell_sets.hpp"
#include "vision/geometry/rects.hpp"

namespace longbar {

namespace {

constexpr int kNotableChange = 14;             // of one probe
constexpr int kSlightChange = 4;               // counts where the last reading was in doubt
constexpr int kFramesBetweenFreshReads = 100;  // a row at a time, since the network is quicker on many cells
constexpr int kFlat = 6;
constexpr float kLowestInterlacedCell = 14;  // pixels

// A codec leaves an after-image where a piece has been. It is told by its contrast, as a share of the other blocks'.
constexpr float kAfterImage = 0.1F;
constexpr float kWeak = 0.33F;
constexpr float kAfterImageLogOdds = 7;
constexpr float kGrain = 0.5F;  // the same for the noise of a poor picture

constexpr int kHighestFloor = 14;  // rows
constexpr int kLowestStripes = 3;  // the wall under a field passes for two rows of them

Board below_panels(const Board& cells) { return both(cells, whole_rows(row_bit(kPanelRows - 1) - 1)); }

// The first piece may be turned while it hangs, and then has up to two cells above the top.
bool is_a_piece(const Board& cluster) {
    const int count = cluster.cell_count();
    const Column rows = rows_of(cluster);
    return count == 4 || (count < 4 && (rows == (row_bit(0) | row_bit(1)) || (count == 3 && (rows & row_bit(0)) != 0)));
}

float usual_contrast(const CellReadings& readings) {
    std::array<float, kCells> contrasts;
    auto end = contrasts.begin();
    for (const CellReading& cell : readings) {
        if (cell.block > 0.5F) *end++ = cell.shades.contrast;
    }
    if (end == contrasts.begin()) return 0;
    const auto usual = contrasts.begin() + (end - contrasts.begin()) * 4 / 5;
    std::nth_element(contrasts.begin(), usual, end);
    return *usual;
}

float chance_of_block(const CellReading& cell, float usual_contrast) {
    if (cell.block < 0.002F || cell.shades.contrast >= kWeak * usual_contrast) return cell.block;
    const float weakness = (kWeak - cell.shades.contrast / usual_contrast) / (kWeak - kAfterImage);
    const float odds = cell.block * std::exp(-kAfterImageLogOdds * weakness);
    return odds / (odds + 1.001F - cell.block);
}

// Beside those of a raised floor, only the rows of one clear can be full.
bool has_too_many_full_rows(const Board& lit) {
    const int floor = std::countr_one(lit.full_rows());
    return floor > kHighestFloor + 4 || std::popcount(lit.full_rows()) - floor > 4;
}

}  // namespace

std::vector<CellReading> read_tiles(const FlatFrame& screen, std::span<const Rect> tiles) {
    std::vector<CellReading> readings(tiles.size());
    std::vector<float> inputs(tiles.size() * kCellInputs);
    for (std::size_t i = 0; i < tiles.size(); ++i)
        readings[i].shades = cell_inputs(screen, tiles[i], std::span(inputs).subspan(i * kCellInputs, kCellInputs));
    std::vector<float> outputs = cell_network().run(inputs);
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        const auto chances = std::span(outputs).subspan(i * kCellOutputs, kCellKinds);
        const float* phases = chances.data() + kCellKinds;
        softmax(chances);
        CellReading& cell = readings[i];
        cell = {static_cast<CellKind>(std::ranges::max_element(chances) - chances.begin()),
                chances[static_cast<int>(CellKind::Block)],
                chances[static_cast<int>(CellKind::Junk)] + chances[static_cast<int>(CellKind::Curtain)],
                {},
                0,
                cell.shades};
        if (cell.block < 0.1F) continue;
        cell.offset = Point{std::atan2(phases[1], phases[0]), std::atan2(phases[3], phases[2])} *
                      (0.5F * std::numbers::inv_pi_v<float>);
        cell.centred = std::min({phases[0], phases[2], 1.0F});
    }
    return readings;
}

FieldCells::FieldCells(const CellReadings& readings) {
    const auto is_striped = [&](int row) {
        const auto cells = std::span(readings).subspan(row * kColumns, kColumns);
        return 2 * std::ranges::count(cells, CellKind::Curtain, &CellReading::kind) > kColumns;
    };
    while (curtain_rows < kRows && is_striped(curtain_rows)) ++curtain_rows;
    if (curtain_rows == 1) curtain_rows = 0;  // it may be the wall
    while (curtain_rows == 0 && striped_rows < kHighestFloor && is_striped(kRows - 1 - striped_rows)) ++striped_rows;
    if (striped_rows < kLowestStripes) striped_rows = 0;
    const float usual = usual_contrast(readings);
    for (int index = curtain_rows * kColumns; index < kCells; ++index) {
        const CellReading& cell = readings[index];
        const float block = chance_of_block(cell, usual);
        const auto in_255ths = [](float chance) { return static_cast<std::uint8_t>(255 * chance + 0.49F); };
        CellSight& sight = sights[index] = {in_255ths(block), in_255ths(cell.junk), cell.shades.look};
        if (index / kColumns >= kRows - striped_rows) {
            add_cell(lit, index);
            sight = {255, 0, sight.look};
        } else if (block > 0.5F && has_cell(kPanelCorners, index) && cell.centred < 0.6F) {
            add_cell(lit, index);
            sight = {0, 255, sight.look};
        } else if (block > 0.5F) {
            add_cell(lit, index);
            add_cell(firm, index);
            centred += cell.centred;
        } else if (cell.kind == CellKind::Junk || cell.kind == CellKind::Curtain) {
            add_cell(junk, index);
            if (cell.shades.contrast < kGrain * usual) add_cell(grain, index);
        }
    }
    centred /= static_cast<float>(std::max(firm.cell_count(), 1));
}

bool FieldCells::proves_a_field() const {
    constexpr int kMostCellsAloft = 9;  // a falling piece, smeared
    const int blocks = firm.cell_count();
    const int stacked = both(below_first_empty_row(lit), firm).cell_count();
    const int stray = below_panels(without(junk, grain)).cell_count();
    if (curtain_rows > 0 || centred < 0.6F || has_too_many_full_rows(lit) || aloft(lit).full_rows() != 0) return false;
    if (stacked < 4 && blocks >= 8) return stray <= blocks / 16 && centred > 0.88F;  // while the lowest rows are wiped
    if (stacked < 4) return stray <= 1 && centred > 0.7F && std::ranges::any_of(clusters_of(firm), is_a_piece);
    return stray <= 1 + blocks / 3 && (blocks - stacked <= kMostCellsAloft || centred > 0.8F);
}

bool FieldCells::is_in_play() const {
    return curtain_rows == 0 && lit.cell_count() >= 2 && !has_too_many_full_rows(lit) && !is_something_else();
}

bool FieldCells::is_something_else() const {
    const int blocks = lit.cell_count();
    const int stray = below_panels(junk).cell_count();
    return stray > kCells / 2 || stray > 20 + 12 * blocks || (blocks >= 6 && centred < 0.35F);
}

bool FieldCells::floats() const { return firm.cell_count() >= 8 && (rows_of(lit) & row_bit(kRows - 1)) == 0; }

float FieldCells::quality() const {
    return (floats() ? 0.7F : 1) * centred * static_cast<float>(firm.cell_count()) -
           0.5F * static_cast<float>(below_panels(junk).cell_count());
}

// The probes are at the glint, in the body, on the rim, and on the two dark lines.
void CellReader::aim(const FlatFrame& screen, Rect field) {
    constexpr std::array<Point, kLumaProbes> kPlaces{
        {{1.7F, 1.7F}, {4.5F, 4.5F}, {0.6F, 4}, {5, 6.4F}, {7.5F, 3}, {3, 7.5F}}};
    const Frame& frame = screen.frame;
    const auto offset = [](const Plane& plane, Point point, int shift_x, int shift_y) {
        const auto inside = [](float at, int size) { return at > 0 ? static_cast<int>(std::min(at, size - 1.0F)) : 0; };
        return static_cast<std::int32_t>(inside(point.y / (1 << shift_y), plane.height) * plane.stride +
                                         inside(point.x / (1 << shift_x), plane.width));
    };
    for (int cell = 0; cell < kCells; ++cell) {
        const Quad quad = screen.warp(tile_at(field, cell));
        const auto at = [&](Point place) {
            return quad[0] + (quad[1] - quad[0]) * (place.x / 8) + (quad[3] - quad[0]) * (place.y / 8);
        };
        for (int i = 0; i < kLumaProbes; ++i) {
            // The lines of an interlaced picture are of two moments, and both are watched.
            Point probe = at(kPlaces[i]);
            if (quad[3].y - quad[0].y > kLowestInterlacedCell)
                probe.y = 2 * std::round((probe.y - 0.5F - i % 2) / 2) + 0.5F + i % 2;
            offsets_[cell][i] = offset(frame.planes[0], probe, 0, 0);
        }
        for (const int plane : {1, 2}) {
            offsets_[cell][kLumaProbes + plane - 1] =
                offset(frame.planes[plane], at({3.5F, 3.5F}), frame.chroma_shift_x, frame.chroma_shift_y);
        }
    }
}

int CellReader::spread_of(const Probes& probes) {
    const auto [least, most] = std::minmax_element(probes.begin(), probes.begin() + kLumaProbes);
    return *most - *least;
}

const CellReadings& CellReader::read(const FlatFrame& screen, Rect field) {
    const auto& [luma, blue, red] = screen.frame.planes;
    const std::array<std::ptrdiff_t, 8> format{luma.stride, luma.width,  luma.height, blue.stride,
                                               blue.width,  blue.height, red.stride,  red.height};
    if (field != field_ || screen.warp != warp_ || format != format_) aim(screen, field);
    std::tie(field_, warp_, format_) = std::tie(field, screen.warp, format);
    std::array<Probes, kCells> now;
    for (int cell = 0; cell < kCells; ++cell) {
        const Offsets& at = offsets_[cell];
        now[cell] = {luma.data[at[0]], luma.data[at[1]], luma.data[at[2]], luma.data[at[3]],
                     luma.data[at[4]], luma.data[at[5]], blue.data[at[6]], red.data[at[7]]};
    }
    std::vector<Rect> tiles;
    std::vector<int> due;
    changed_ = false;
    for (int cell = 0; cell < kCells; ++cell) {
        int change = 0;
        for (std::size_t i = 0; now[cell] != probes_[cell] && i < now[cell].size(); ++i)
            change = std::max(change, std::abs(now[cell][i] - probes_[cell][i]));
        CellReading& reading = readings_[cell];
        const bool doubtful = reading.kind == CellKind::Junk || std::abs(reading.block - 0.5F) < 0.48F;
        const bool stale = frames_ == 0 || frames_ == (cell / kColumns + 1) * kFramesBetweenFreshReads / kRows;
        if (!stale && change < kSlightChange) continue;
        // A dim block, or the glint alone of a black one, is a small change to or from a plain ground.
        const int spread = spread_of(now[cell]);
        const bool stands_out = change > 2 * std::min(spread, spread_of(probes_[cell])) + kSlightChange;
        if (!stale && !doubtful && !stands_out && change < kNotableChange) continue;
        probes_[cell] = now[cell];
        changed_ = true;
        const int brightest = *std::max_element(now[cell].begin(), now[cell].begin() + kLumaProbes);
        const int colour = std::max(std::abs(now[cell][kLumaProbes] - 128), std::abs(now[cell].back() - 128));
        if (spread < kFlat && colour < kFlat && brightest < 64) {
            reading = {};
            const int black = screen.frame.full_range ? 0 : 16;
            std::fill_n(reading.shades.look.begin(), 9, std::max(brightest - spread / 2 - black, 0));
            continue;
        }
        due.push_back(cell);
        tiles.push_back(tile_at(field, cell));
    }
    frames_ = frames_ % kFramesBetweenFreshReads + 1;
    const std::vector<CellReading> fresh = read_tiles(screen, tiles);
    for (std::size_t i = 0; i < due.size(); ++i) readings_[due[i]] = fresh[i];
    return readings_;
}

CellReadings read_cells(const FlatFrame& screen, Rect field) { return CellReader().read(screen, field); }

}  // namespace longbar
