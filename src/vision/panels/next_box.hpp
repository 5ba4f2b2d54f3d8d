#pragma once

#include <optional>
#include <vector>

#include "core/piece.hpp"
#include "vision/geometry/thumbnail.hpp"

// A next box is four of its own cells wide and high, with the piece in the middle as it will spawn. Broadcasts also
// push the piece into a corner, so it may stand up to a cell to the side and half a cell up or down.
namespace longbar {

struct Preview {
    Piece piece = Piece::T;
    Rect box;           // with this piece in its middle
    Rect block;         // the tile of one of its blocks
    float centred = 0;  // as in CellReading, of the worst block
};

std::optional<Preview> read_preview(const FlatFrame& screen, Rect box);

// A smaller piece in the field's top rows.
std::optional<Preview> find_inset_preview(const FlatFrame& screen, Rect field);

// Every lone piece whose cells are about the size of this field's.
std::vector<Preview> find_previews(const FlatFrame& screen, const Thumbnail& glow, Rect field);

}  // namespace longbar
