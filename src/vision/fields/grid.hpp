#pragma once

#include <optional>

#include "vision/cells/cells.hpp"
#include "vision/fields/wells.hpp"
#include "vision/layout.hpp"

// Laying the 10 by 20 cells on the blocks.
namespace longbar {

struct Grid {
    Rect field;
    Warp warp;  // as in FieldLayout
    Well well;
    FieldCells cells;
    bool blocks_outside = false;

    // Whether some of its 20 rows are cropped or covered. The top one alone may be, by the edge of the picture.
    bool is_cut_off(const Frame& frame) const;
};

// The grid that suits a well's blocks best. Whether they make a field is for `cells` to say.
Grid fit_grid(const Frame& frame, const Well& well);

// Whether the stack goes on beside the grid or below it, so that the grid must be some whole cells off.
bool has_blocks_outside(const FlatFrame& screen, Rect field);

// How much higher the rows of blocks are than the grid's, as a share. It takes some blocks that stand on others.
std::optional<float> row_height_error(const CellReadings& readings, int fewest_pairs);

// Moves a layout's grid a little way towards its blocks. The panels stay where they are in the picture.
void nudge_grid(FieldLayout& layout, const CellReadings& readings);

}  // namespace longbar
