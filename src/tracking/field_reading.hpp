#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/board.hpp"

namespace longbar {

struct Moment {
    std::int64_t frame = 0;
    double seconds = 0;
};

// A screen may hold several numbers that could be one counter. The likeliest comes first, and the rules choose.
inline constexpr int kReadingsPerCounter = 3;
using Readings = std::array<std::optional<int>, kReadingsPerCounter>;

// The counters as they are displayed, errors included. A letter in the first place counts on from 9: D20 is 1,320.
struct ShownCounters {
    Readings level;  // its digits taken as hexadecimal, since the original shows levels such as 0A
    Readings lines;
    Readings score;

    bool operator==(const ShownCounters&) const = default;
};

// Level 18 as a display reads it: 0x18.
constexpr int level_digits(int level) { return level / 100 * 0x100 + level / 10 % 10 * 0x10 + level % 10; }

// A tile, very small: the luma of each ninth of it, and then the strength of its colour.
using CellLook = std::array<std::uint8_t, 10>;

// What a cell seems to hold, by one picture alone. The chances are in 255ths, and the rest is that of an empty cell.
struct CellSight {
    std::uint8_t block = 0;
    std::uint8_t junk = 0;  // lettering, a banner, or anything else that is no part of a game
    CellLook look{};

    bool operator==(const CellSight&) const = default;
};
using CellSights = std::array<CellSight, kCells>;

// What one frame shows of one player's game.
struct FieldReading {
    Moment moment;
    Board lit;                                 // the stack, the falling piece and whatever else looks like a block
    Board covered;                             // cells under an overlay, of which nothing is known
    std::shared_ptr<const CellSights> sights;  // none where the source has no pixels, and `lit` is sure
    std::optional<Piece> next;
    ShownCounters counters;
};

// One place in the picture, over a few frames in a row.
struct FieldView {
    int id = 0;  // the same for as long as a field stays in this place or drifts; another where one turns up elsewhere
    float x = 0.5;  // of its middle, as shares of the picture
    float y = 0.5;
    bool in_play = true;    // the last frame shows a field of blocks here, and not a menu, a pause or another scene
    bool cut_off = false;   // some of its rows are cropped, so nothing that was read in this place is true
    bool vacant = false;    // a well in which no field was found; `lit` is then just what is bright
    bool mirrored = false;  // the picture is; the readings have been put right
    std::vector<FieldReading> readings;
    std::optional<int> retracts;        // the id of a view that was read the wrong way round, or on a wrong grid
    std::optional<double> scene_since;  // the picture has been much the same from then on
};

}  // namespace longbar
