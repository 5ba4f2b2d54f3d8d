#pragma once

#include <array>

#include "vision/cells/cells.hpp"

namespace longbar {

// Parts of a picture behind the field that pass for blocks. They hang in the air while the one piece is elsewhere.
class Phantoms {
public:
    // The lit cells that are no blocks. `seconds` have passed since the last frame.
    Board see(const CellReadings& readings, const Board& lit, const Board& covered, double seconds);

private:
    struct Suspect {
        double seconds = 0;  // that it has hung there
        float contrast = 0;  // a real block in front of it has another
    };

    std::array<Suspect, kCells> suspects_;
};

}  // namespace longbar
