#include "practice/puzzles/theme.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/drops.hpp"
#include "core/text.hpp"
#include "people/stack_shape.hpp"

namespace longbar {

namespace {

// From here a piece barely gets to the right wall, which is four taps away.
int dangerous_height(const Situation& situation) {
    constexpr int kAtAnySpeed = 14;
    constexpr int kLowest = 6;
    const InputLimits& limits = situation.rules.limits;
    const Timing& timing = situation.rules.timing();
    const int frames = limits.das ? 3 * timing.repeat_frames() : 3 * timing.second_frames / limits.tap_hz;
    const Gravity gravity = situation.gravity();
    return std::clamp(kRows - 1 - frames * gravity.rows / gravity.frames, kLowest, kAtAnySpeed);
}

// The blocks on top of the holes that were there before the move.
int left_to_dig(const Board& before, const Board& after) {
    int blocks = 0;
    for (int column = 0; column < kColumns; ++column) {
        if (covered_cells(before, column) > 0) blocks += blocks_over_hole(after, column);
    }
    return blocks;
}

}  // namespace

Result<Theme> parse_theme(std::string_view id) {
    PerTheme<std::string_view> ids;
    std::ranges::transform(kThemes, ids.begin(), &ThemeInfo::id);
    const auto* found = std::ranges::find(ids, id);
    if (found == ids.end()) return fail("unknown theme {}; expected one of {}", in_quotes(id), fmt::join(ids, ", "));
    return static_cast<Theme>(found - ids.begin());
}

std::optional<Theme> theme_of(const Situation& situation, Placement answer, Placement tempting, bool adjusts) {
    const Board& before = situation.board;
    Board right = before;
    Board wrong = before;
    const int right_lines = right.lock(answer);
    const int wrong_lines = wrong.lock(tempting);
    if (!is_straight_drop(before, answer)) return Theme::TuckOrSpin;
    if (before.max_height() >= dangerous_height(situation)) return Theme::Survival;
    if (adjusts) return Theme::Adjustment;
    if (left_to_dig(before, right) < left_to_dig(before, wrong)) return Theme::Dig;
    if ((right_lines % 4 > 0) != (wrong_lines % 4 > 0)) return Theme::Burn;
    const std::optional<int> well = well_of(before);
    if (!well || covered_cells(right) > 0 || right.height(*well) > before.height(*well)) return std::nullopt;
    if (cells_to_ready(right, *well) < cells_to_ready(wrong, *well)) return Theme::TetrisSetup;
    return is_tetris_ready(right) && !is_tetris_ready(wrong) ? std::optional(Theme::TetrisSetup) : std::nullopt;
}

std::optional<Theme> theme_for(Habit habit) {
    switch (habit) {
        case Habit::SlowDig: return Theme::Dig;
        case Habit::Holes: return Theme::TuckOrSpin;
        case Habit::HighStack:
        case Habit::LowLeft: return Theme::Survival;
        default: break;
    }
    switch (info_of(habit).kind) {
        case ErrorKind::Adjustment: return Theme::Adjustment;
        case ErrorKind::Burn: return Theme::Burn;
        case ErrorKind::Stacking: return Theme::TetrisSetup;
        default: return std::nullopt;
    }
}

}  // namespace longbar
