#pragma once

#include <span>

#include "nes/approach.hpp"
#include "records/game_record.hpp"

namespace longbar {

// A tuck with less time than this is advised only to a player who has shown some: any from level 16 up, as a rule.
inline constexpr int kEasyTuckFrames = 4;

// What a player does reliably, within the input limits. By default, all that they allow.
struct Skill {
    int tuck_frames = 0;   // the least time that they need for the input of a tuck or a spin
    int delay_frames = 0;  // from the spawn to their first tap

    bool operator==(const Skill&) const = default;
};

// The legal moves that a player of this skill can count on; all of them if there is no such move.
MoveList reliable_moves(const Situation& situation, const Skill& skill);

// The tightest timing that the player met more than by chance, or else kEasyTuckFrames.
int tuck_frames_shown(std::span<const Turn> turns, const Rules& rules);

bool holds(std::span<const Move> moves, Placement placement);

}  // namespace longbar
