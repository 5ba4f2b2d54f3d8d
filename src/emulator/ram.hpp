#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "nes/console.hpp"

namespace longbar {

// The work memory of the NES, as it stands between two frames.
using Ram = std::array<std::uint8_t, 2048>;

// Where the game keeps its variables. All that Longbar reads lies in the first page and in the field's.
namespace address {
inline constexpr int kRng = 0x17;  // high byte first
inline constexpr int kSpawnId = 0x19;
inline constexpr int kSpawnCount = 0x1A;
inline constexpr int kPlayer = 0x60;        // the block of PlayerByte
inline constexpr int kFrameStage = 0xA7;    // see FrameStage
inline constexpr int kFrameCounter = 0xB1;  // low byte first
inline constexpr int kFastMusic = 0xBA;
inline constexpr int kRenderMode = 0xBD;
inline constexpr int kPlayerCount = 0xBE;
inline constexpr int kNextPiece = 0xBF;
inline constexpr int kGameMode = 0xC0;
inline constexpr int kClearsBySize = 0xD8;
inline constexpr int kPreviewHidden = 0xDF;
inline constexpr int kHeldButtons = 0xF7;
inline constexpr int kField = 0x400;

// Offsets from kPlayer.
enum PlayerByte : std::uint8_t {
    kX,
    kY,
    kOrientation,
    kLevel = 4,
    kFall,
    kDas,
    kState = 8,
    kRedraw,
    kWipedRows,  // one byte for each of the four rows tested
    kSoft = 14,
    kPush,
    kLines,  // two decimal digits, then the hundreds in binary
    kWipeStep = 18,
    kScore,  // six decimal digits, low byte first
    kClearedRows = 22,
    kRowsTested,
};
}  // namespace address

inline constexpr std::uint8_t kEmptyTile = 0xEF;
inline constexpr std::uint8_t kFirstBlockTile = 0x7B;
inline constexpr std::uint8_t kRenderingPlay = 3;  // at address::kRenderMode
inline constexpr int kRowsInAClear = 4;

// The values of address::kGameMode.
enum class RomScreen : std::uint8_t { Legal, Title, TypeMenu, LevelMenu, Game, Demo, DemoStart };

// The values of address::kFrameStage that matter. Any other above Done is a frame whose work is not over.
enum class FrameStage : std::uint8_t { Blank, Dealt, Done, Pausing = 7, Last };

enum class GameScreen : std::uint8_t {
    Title,  // also the legal notice and the demo
    TypeMenu,
    LevelMenu,
    Play,
    Paused,
    Ending,   // the curtain, the rocket and the entry of a name
    Unknown,  // a game being set up, or memory that makes no sense
};

// What changes no rule, and so is not in a Console, but takes the game time.
struct Trimmings {
    bool preview_hidden = false;  // by Select
    bool fast_music = false;
    std::array<std::uint8_t, kRowsInAClear> clears_by_size{};  // the game's tallies, of two decimal digits

    bool operator==(const Trimmings&) const = default;
};

// What one frame left in memory.
struct Reading {
    GameScreen screen = GameScreen::Unknown;
    std::uint16_t frame_counter = 0;
    bool lagging = false;                // the frame's work ran over, so the next frame does not advance the game
    std::optional<Console> console;      // in play, in a pause and under the curtain; its score stops at 999,999
    std::optional<Trimmings> trimmings;  // with a console, but for TetrisGYM, whose scoring never runs over
};

// Safe on any bytes: a Console comes back only if all its values are ones that the game could hold.
// Reads TetrisGYM too, which keeps the player's block and the score elsewhere.
Reading read_ram(const Ram& ram);

}  // namespace longbar
