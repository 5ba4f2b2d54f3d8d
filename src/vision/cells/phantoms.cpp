#include "vision/cells/phantoms.hpp"

#include <algorithm>
#include <cmath>

#include "tracking/cell_sets.hpp"

namespace longbar {

namespace {

constexpr double kSecondsThatShowAPhantom = 0.15;
constexpr double kSecondsToForgetAPhantom = 2;
constexpr float kSameContrast = 0.25F;  // of the contrast
constexpr int kLargestPhantom = 2;

// What is in the air beside a whole piece. A cover may hide what holds a block up.
Board scraps_aloft(const Board& lit, const Board& covered) {
    if (is_much_covered(covered)) return {};
    Board scraps;
    bool has_piece = false;
    for (Board rest = without(lit, below_first_empty_row(either(lit, covered))); rows_of(rest) != 0;) {
        const Board cluster = first_cluster(rest);
        rest = without(rest, cluster);
        has_piece = has_piece || cluster.cell_count() == 4;
        if (cluster.cell_count() <= kLargestPhantom) scraps = either(scraps, cluster);
    }
    return has_piece ? scraps : Board{};
}

}  // namespace

Board Phantoms::see(const CellReadings& readings, const Board& lit, const Board& covered, double seconds) {
    const Board scraps = scraps_aloft(lit, covered);
    Board phantoms;
    for (int cell = 0; cell < kCells; ++cell) {
        const int row = cell / kColumns;
        const int column = cell % kColumns;
        Suspect& suspect = suspects_[cell];
        const float contrast = readings[cell].shades.contrast;
        const bool alike = std::abs(contrast - suspect.contrast) < kSameContrast * suspect.contrast;
        if (scraps.filled(row, column)) {
            suspect = {std::min(alike ? suspect.seconds + seconds : 0, kSecondsToForgetAPhantom), contrast};
        } else if (!alike && !lit.filled(row, column)) {
            suspect.seconds = std::max(suspect.seconds - seconds, 0.0);
        }
        if (alike && lit.filled(row, column) && suspect.seconds > kSecondsThatShowAPhantom) phantoms.fill(row, column);
    }
    return phantoms;
}

}  // namespace longbar
