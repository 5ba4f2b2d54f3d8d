#pragma once

#include "flags.hpp"
#include "train/dataset.hpp"

namespace longbar::cli {

inline Flags level_flags(LevelRange& levels) {
    // Flags are listed anew after parsing, so the second range starts at the level that was given.
    return {
        {"--min-level", &levels.lowest, "Leave out placements below this level", Range{0, kMaxLevel}},
        {"--max-level", &levels.highest, "Leave out placements above this level; from 29, people play otherwise",
         Range{static_cast<double>(levels.lowest), kMaxLevel}},
    };
}

}  // namespace longbar::cli
