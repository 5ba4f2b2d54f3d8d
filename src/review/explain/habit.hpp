#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace longbar {

// What sort of error a flagged move is.
enum class ErrorKind : std::uint8_t { Misdrop, Adjustment, Burn, Stacking, LostCharge };

inline constexpr std::array kErrorKinds{ErrorKind::Misdrop, ErrorKind::Adjustment, ErrorKind::Burn, ErrorKind::Stacking,
                                        ErrorKind::LostCharge};

constexpr std::string_view name_of(ErrorKind kind) {
    return std::array<std::string_view, kErrorKinds.size()>{"misdrop", "adjustment", "burn", "stacking",
                                                            "lost_charge"}[static_cast<int>(kind)];
}

constexpr std::string_view words_for(ErrorKind kind) {
    if (kind == ErrorKind::Adjustment) return "missed adjustment";
    return kind == ErrorKind::LostCharge ? "lost charge" : name_of(kind);
}

// The same, told finely enough to be worked on.
enum class Habit : std::uint8_t {
    FallsShort,
    WrongColumn,
    WrongTurn,
    LostCharge,
    IgnoresNext,
    NeedlessBurn,
    LateBurn,
    MissedTetris,
    BlockedWell,
    Holes,
    SlowDig,
    Dependency,
    NotReady,
    HighStack,
    LowLeft,
    RoughSurface,
    StartsLate,
    MissedTuck,
};

struct HabitInfo {
    std::string_view id;
    ErrorKind kind;
    std::string_view text;
    std::string_view advice;
};

// In the order of Habit.
inline constexpr std::array<HabitInfo, 18> kHabits{{
    {"falls_short", ErrorKind::Misdrop, "Pieces fall short of the side",
     "Start moving as the piece appears, and keep the middle low."},
    {"wrong_column", ErrorKind::Misdrop, "Pieces land one column off",
     "Settle on the spot while the piece is still in the preview."},
    {"wrong_turn", ErrorKind::Misdrop, "Pieces land turned the wrong way",
     "Use both buttons, and turn the piece early."},
    {"lost_charge", ErrorKind::LostCharge, "Losing the DAS charge",
     "Press the direction during the entry delay, and charge against a wall after a tap."},
    {"ignores_next", ErrorKind::Adjustment, "Not adjusting to the next piece",
     "Look at the preview as each piece appears, and leave the next piece a spot."},
    {"needless_burn", ErrorKind::Burn, "Burning lines without need",
     "While the stack is low and clean, keep building and wait for the I."},
    {"late_burn", ErrorKind::Burn, "Passing up good burns", "Take a burn that cleans or lowers the stack."},
    {"missed_tetris", ErrorKind::Stacking, "Passing up tetrises", "When the well is ready and the I comes, score."},
    {"blocked_well", ErrorKind::Stacking, "Blocking the well",
     "Cover the well only with cells that the next burn takes away."},
    {"holes", ErrorKind::Stacking, "Making holes and overhangs",
     "Prefer a bumpy but clean placement, unless the next piece fills the gap."},
    {"slow_dig", ErrorKind::Stacking, "Leaving holes buried", "Keep the columns above a hole clear, and open it soon."},
    {"dependency", ErrorKind::Stacking, "Leaving gaps that only an I fills",
     "Fill a gap while it is two deep, when a J or an L still fits."},
    {"not_ready", ErrorKind::Stacking, "Being slow to get tetris-ready", "Fill the lowest rows first."},
    {"high_stack", ErrorKind::Stacking, "Building towers", "Fill the low ground before adding to the top."},
    {"low_left", ErrorKind::Stacking, "Letting the left fall behind",
     "Keep the left as high as the middle: it is the hardest place to reach."},
    {"rough_surface", ErrorKind::Stacking, "Leaving an awkward surface",
     "Keep a flat pair for the O, and a single step each way for the S and the Z."},
    {"starts_late", ErrorKind::Misdrop, "Starting to move too late",
     "Pick the spot while the piece is in the preview, and keep to it once time is short."},
    {"missed_tuck", ErrorKind::Misdrop, "Missing tucks and spins",
     "Practise them slowly, and at speed take a plain drop where it is nearly as good."},
}};

constexpr const HabitInfo& info_of(Habit habit) { return kHabits[static_cast<int>(habit)]; }
static_assert(info_of(Habit::MissedTuck).id == "missed_tuck");

}  // namespace longbar
