#include "vision/cells/covers.hpp"

#include <algorithm>

#include "tracking/cell_sets.hpp"

namespace longbar {

namespace {

constexpr float kDimmestBanner = 75;
constexpr float kSuddenRise = 45;
constexpr float kBlack = 10;  // contrast
constexpr double kSecondsThatShowAPanel = 0.5;
constexpr double kSecondsToForgetAPanel = 4;

// Lettering leaves gaps, and a banner's plain parts pass for empty cells: so a row with much junk is covered
// throughout.
Board with_crowded_rows(const Board& junk) {
    constexpr int kCrowd = 5;
    Column crowded = 0;
    for (int row = kPanelRows; row < kRows && (rows_of(junk) & (2 * row_bit(row) - 1)) != 0; ++row) {
        if (both(junk, whole_rows(row_bit(row))).cell_count() >= kCrowd) crowded |= row_bit(row);
    }
    return either(junk, whole_rows(crowded));
}

Board upper_corner(std::size_t side) {
    Board corner = kPanelCorners;
    std::fill_n(corner.columns.begin() + (side == 0 ? kColumns / 2 : 0), kColumns / 2, 0);
    return corner;
}

}  // namespace

// A plain banner looks like glare, but it comes at once.
Board Covers::veiled_cells(const CellReadings& readings) {
    Board veiled;
    for (int cell = 0; cell < kCells; ++cell) {
        const CellReading& reading = readings[cell];
        const float floor = reading.shades.floor;
        if (reading.kind == CellKind::Empty && floor > std::max(kDimmestBanner, grounds_[cell] + kSuddenRise)) {
            veiled.fill(cell / kColumns, cell % kColumns);
        } else if (reading.kind == CellKind::Empty ||
                   (reading.kind == CellKind::Block && grounds_[cell] == kUnknownGround)) {
            grounds_[cell] = reading.kind == CellKind::Empty ? floor : std::min(floor, kDimmestBanner);
        } else if (reading.kind == CellKind::Block && cell >= kColumns) {
            grounds_[cell] = grounds_[cell - kColumns];
        }
    }
    return veiled;
}

// A whole piece that shows where something odd was, with more of that round it, is in front of it.
void Covers::follow_backdrop(const CellReadings& readings, const Board& lit, const Board& odd) {
    for (int cell = 0; cell < kCells && rows_of(backdrop_) != 0; ++cell) {
        if (readings[cell].shades.contrast < kBlack && readings[cell].shades.floor < kDimmestBanner / 2)
            backdrop_.columns[cell % kColumns] &= ~row_bit(cell / kColumns);
    }
    const Board clear_of_panels = without(lit, kPanelCorners);
    for (Board rest = both(clear_of_panels, odd_); rest.cell_count() >= 2;) {
        const Board piece = cluster_of(clear_of_panels, first_cluster(rest));
        rest = without(rest, piece);
        if (piece.cell_count() != 4 || both(piece, odd_).cell_count() < 2) continue;
        const Board round = cluster_of(either(without(odd, kPanelCorners), piece), piece);
        if (round.cell_count() >= 2 * piece.cell_count()) backdrop_ = either(backdrop_, round);
    }
    odd_ = either(odd, both(odd_, lit));
}

// The small blocks of a preview pass for real ones now and then, even before it has been found.
Board Covers::corner_panels(const FieldCells& cells, double seconds) {
    const Board scraps = either(cells.junk, without(cells.lit, cells.firm));
    Board panels;
    for (std::size_t side = 0; side < panel_seconds_.size(); ++side) {
        const bool shows = rows_of(both(scraps, upper_corner(side))) != 0;
        double& shown = panel_seconds_[side];
        shown = std::clamp(shown + (shows ? seconds : -seconds), 0.0, kSecondsToForgetAPanel);
        if (shown > kSecondsThatShowAPanel) panels = either(panels, upper_corner(side));
    }
    return panels;
}

Board Covers::see(const CellReadings& readings, const FieldCells& cells, double seconds) {
    const Board odd = either(cells.junk, veiled_cells(readings));
    follow_backdrop(readings, cells.lit, odd);
    return either(with_crowded_rows(without(odd, backdrop_)), corner_panels(cells, cells.is_in_play() ? seconds : 0));
}

}  // namespace longbar
