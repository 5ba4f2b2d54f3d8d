#pragma once

#include <array>
#include <span>

#include "core/board.hpp"
#include "vision/networks.hpp"

// What the cells of a field hold.
namespace longbar {

struct CellReading {
    CellKind kind = CellKind::Empty;
    float block = 0;    // the chance that it is one
    float junk = 0;     // or that it is junk or the curtain
    Point offset;       // of that block, in cells
    float centred = 0;  // 1 for a block that is in its place, and 0 or less for one a quarter of a cell off
    CellShades shades;
};

std::vector<CellReading> read_tiles(const FlatFrame& screen, std::span<const Rect> tiles);

using CellReadings = std::array<CellReading, kCells>;

inline constexpr int kPanelRows = 3;  // at the top of a field, where a broadcast may put a panel

// The upper corners. Parts of a panel there may pass for blocks.
inline constexpr Board kPanelCorners = [] {
    Board corners;
    for (const int column : {0, 1, 2, 7, 8, 9}) corners.columns[column] = row_bit(0) | row_bit(1);
    return corners;
}();

// The cells of a field, taken together.
struct FieldCells {
    FieldCells() = default;
    explicit FieldCells(const CellReadings& readings);

    // Strict: for a place where no field was known.
    bool proves_a_field() const;

    // Lenient: for a place where one was.
    bool is_in_play() const;

    // A menu, or another scene.
    bool is_something_else() const;

    // The stack has no block in the bottom row: it is being wiped, or the grid is a row too low.
    bool floats() const;

    // Compares two guesses at one field.
    float quality() const;

    CellSights sights;
    Board lit;
    Board firm;   // the lit cells, but for those in the upper corners that are off their places
    Board junk;   // lettering, a banner, or blocks of another size
    Board grain;  // junk so faint that it may be noise
    int curtain_rows = 0;
    int striped_rows = 0;  // at the bottom, where a handicap is drawn as the curtain is; they count as lit
    float centred = 0;     // the mean over the firm blocks
};

// Reads one field, frame after frame. Only the cells that have changed go through the network again.
class CellReader {
public:
    const CellReadings& read(const FlatFrame& screen, Rect field);
    const CellReadings& readings() const { return readings_; }
    bool has_changed() const { return changed_; }  // at the last read

private:
    static constexpr int kLumaProbes = 6;

    // A few pixels of a cell: luma, and then the two chromas.
    using Probes = std::array<std::uint8_t, kLumaProbes + 2>;
    using Offsets = std::array<std::int32_t, kLumaProbes + 2>;

    static int spread_of(const Probes& probes);  // of their luma
    void aim(const FlatFrame& screen, Rect field);

    CellReadings readings_;
    std::array<Probes, kCells> probes_{};  // when each was last read
    std::array<Offsets, kCells> offsets_{};
    Rect field_;
    Warp warp_;
    std::array<std::ptrdiff_t, 8> format_{};  // of the frames that the offsets are for
    int frames_ = 0;
    bool changed_ = true;
};

CellReadings read_cells(const FlatFrame& screen, Rect field);

}  // namespace longbar
