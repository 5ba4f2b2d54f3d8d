#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/game_start.hpp"
#include "core/situation.hpp"

namespace longbar {

// The pad as the NES reads it: one bit a button.
using Buttons = std::uint8_t;

namespace button {
inline constexpr Buttons kA = 0x80;
inline constexpr Buttons kB = 0x40;
inline constexpr Buttons kSelect = 0x20;
inline constexpr Buttons kStart = 0x10;
inline constexpr Buttons kUp = 0x08;
inline constexpr Buttons kDown = 0x04;
inline constexpr Buttons kLeft = 0x02;
inline constexpr Buttons kRight = 0x01;
inline constexpr Buttons kSideways = kLeft | kRight;
inline constexpr Buttons kDirections = kUp | kDown | kSideways;
}  // namespace button

// The numbers are the game's own.
enum class PlayState : std::uint8_t {
    Control = 1,
    Lock,
    TestRows,
    Wipe,
    Score,
    GoalCheck,
    Garbage,
    Spawn,
    GameOver = 10,
};

// NES Tetris (A-type) from the first playable frame, exact to the frame but for the lag from about level 142.
// Every field mirrors a variable of the original, so a Console can be filled from its RAM.
struct Console {
    static constexpr std::uint8_t kRedrawIdle = 32;

    // Block kinds, 0 for empty. A cell lives at (10 * row + column) mod 256, so rows -2 and -1 end the array.
    std::array<std::uint8_t, 256> field{};
    Placement falling;
    bool falling_hidden = false;  // from the first full row until the next spawn
    Piece next = Piece::T;
    PlayState state = PlayState::Control;

    int level = 0;
    std::int64_t lines = 0;
    std::int64_t score = 0;  // goes on past 999,999; see shown_score

    NesGenerator generator;
    std::uint16_t frame_counter = 0;
    Buttons held = 0;
    std::uint8_t das = 0;
    std::uint8_t fall = 0;  // frames since the piece last fell
    std::int8_t soft =
        -kNtscTiming.first_piece_frames;  // negative while the first piece hangs, then the soft drop's clock
    std::uint8_t push = 0;                // rows of soft drop
    std::uint8_t redraw = 0;              // the next row to be copied to the screen; most states wait for it
    std::uint8_t step_in_state = 0;       // rows tested, or steps of the wipe
    std::uint8_t cleared_rows = 0;        // in the current clear
    Column wiped_rows = 0;                // where those rows were, for drawing the wipe
    bool paused = false;
    bool stalled = false;             // Left, Right and Down together cost the game a frame
    std::optional<int> killscreen;    // not in the original: see Rules
    std::optional<GymGenerator> gym;  // nor this, which deals in place of `generator`
    Region region = Region::Ntsc;

    // A game about to start. The seed stands for the time spent in the menus.
    static Console start(const Rules& rules, std::uint64_t seed, const GameStart& from = {});

    // Runs one frame with these buttons down.
    void step(Buttons buttons);

    Board board() const;
    const Timing& timing() const { return timing_of(region); }
    Gravity gravity() const { return gravity_at(level, killscreen, region); }
    std::int64_t shown_score() const { return score < kMaxoutScore ? score : kMaxoutScore; }
    bool game_over() const { return state == PlayState::GameOver; }

    // What the screen shows of the falling piece's turn.
    Situation situation(const Rules& rules) const;

    bool operator==(const Console&) const = default;
};

constexpr std::uint8_t field_index(Cell cell) { return static_cast<std::uint8_t>(cell.row * kColumns + cell.column); }

}  // namespace longbar
