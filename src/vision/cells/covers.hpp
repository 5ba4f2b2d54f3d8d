#pragma once

#include <array>

#include "vision/cells/cells.hpp"

namespace longbar {

// Tells, over the frames of one field, what is in front of its blocks from what is behind them.
class Covers {
public:
    Covers() { grounds_.fill(kUnknownGround); }

    // The cells of which this frame tells nothing. `seconds` have passed since the last.
    Board see(const CellReadings& readings, const FieldCells& cells, double seconds);

    // Pieces fall in front of these cells, as they do of a logo or a bright colour.
    const Board& backdrop() const { return backdrop_; }

private:
    static constexpr float kUnknownGround = 999;

    Board veiled_cells(const CellReadings& readings);
    void follow_backdrop(const CellReadings& readings, const Board& lit, const Board& odd);
    Board corner_panels(const FieldCells& cells, double seconds);

    std::array<float, kCells> grounds_;  // what is behind each cell, as CellShades::floor
    Board odd_;                          // neither plain nor a block, when each was last unlit
    Board backdrop_;
    std::array<double, 2> panel_seconds_{};  // how long each upper corner has lately shown something but blocks
};

}  // namespace longbar
