#pragma once

#include "command.hpp"
#include "train/dataset.hpp"

namespace longbar::cli {

inline Flags level_flags(LevelRange& levels) {
    return {
        {"--min-level", &levels.lowest, "Leave out placements below this level"},
        {"--max-level", &levels.highest, "Leave out placements above this level; from 29, people play otherwise"},
    };
}

inline Status check_levels(LevelRange levels) {
    LONGBAR_CHECK(check_flag("--min-level", levels.lowest, 0, kMaxLevel));
    return check_flag("--max-level", levels.highest, levels.lowest, kMaxLevel);
}

}  // namespace longbar::cli
