#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/situation.hpp"
#include "review/explain/habit.hpp"

namespace longbar {

enum class Theme : std::uint8_t { Adjustment, Burn, Dig, TuckOrSpin, TetrisSetup, Survival };

struct ThemeInfo {
    std::string_view id;
    std::string_view text;
    std::string_view hint;
};

// In the order of Theme.
inline constexpr std::array<ThemeInfo, 6> kThemes{{
    {"adjustment", "Adjustment", "The next piece changes the answer."},
    {"burn", "Burn", "Clear a line now, or keep building?"},
    {"dig", "Dig", "There is a hole to open."},
    {"tuck_or_spin", "Tuck or spin", "A straight drop is not enough."},
    {"tetris_setup", "Tetris set-up", "Get ready for the I."},
    {"survival", "Survival", "The stack is high: stay alive."},
}};

template <class T>
using PerTheme = std::array<T, kThemes.size()>;

constexpr int index_of(Theme theme) { return static_cast<int>(theme); }
constexpr const ThemeInfo& info_of(Theme theme) { return kThemes[index_of(theme)]; }

Result<Theme> parse_theme(std::string_view id);

// What tells the answer from the tempting move, if it is one of the themes. `adjusts` says that another move would be
// better, had the next piece stayed unseen.
std::optional<Theme> theme_of(const Situation& situation, Placement answer, Placement tempting, bool adjusts);

// The theme that works on a habit. The habits of the hands have none.
std::optional<Theme> theme_for(Habit habit);

}  // namespace longbar
