#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/result.hpp"
#include "records/game_record.hpp"

// Games whose field changes by more than placements and clears, as in TetrisGYM's drills and in two-player hacks.
// A record needs no mark for them, since its boards show it.
namespace longbar {

enum class GameMode : std::uint8_t {
    Standard,
    Floor,    // full rows at the bottom never clear
    Crunch,   // full columns at the sides are refilled after a clear
    Garbage,  // rows rise from below
};

GameMode mode_of(std::span<const Turn> turns);
std::string_view name_of(GameMode mode);

// Fails for a game in any other mode than the standard one, and names it.
Status check_standard_mode(const GameRecord& record);

// With a hole in each row of its floor, so that the usual rules do not clear them.
Board with_floor_broken(Board stack);

// Locks a piece as the NES does, but a row that was full before it is a floor, and stays. Returns the rows cleared.
int lock_above_floor(Board& stack, Placement placement);

// The columns that are full from the floor to the top, with no gap between them and a wall.
Board walls_of(const Board& stack);

// The stack pushed up by so many rows, which are taken from `later`. Nothing unless each is full but for one hole.
std::optional<Board> risen(const Board& stack, int rows, const Board& later);

inline constexpr int kMostRowsRisen = 12;

}  // namespace longbar
