#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "nes/console.hpp"

namespace longbar {

// What a frame sounds like. Of two in one frame, the later in this list is heard.
enum class Cue : std::uint8_t { Shift, Turn, Lock, Clear, Tetris, LevelUp, TopOut };

constexpr std::string_view name_of(Cue cue) {
    return std::array<std::string_view, 7>{
        "shift", "turn", "lock", "clear", "tetris", "level_up", "topout"}[static_cast<int>(cue)];
}

inline std::optional<Cue> cue_between(const Console& before, const Console& after) {
    if (after.game_over()) return before.game_over() ? std::nullopt : std::optional(Cue::TopOut);
    if (after.level != before.level) return Cue::LevelUp;
    if (before.state == PlayState::TestRows && after.state == PlayState::Wipe) {
        return after.cleared_rows == 4 ? Cue::Tetris : Cue::Clear;
    }
    if (before.state != PlayState::Control) return std::nullopt;
    if (after.state != PlayState::Control) return Cue::Lock;
    if (after.falling.orientation != before.falling.orientation) return Cue::Turn;
    return after.falling.x != before.falling.x ? std::optional(Cue::Shift) : std::nullopt;
}

}  // namespace longbar
