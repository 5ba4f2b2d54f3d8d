#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "arena/game.hpp"
#include "emulator/dodger.hpp"

namespace longbar {

// What the emulator is to do in the coming frame.
struct Order {
    Buttons buttons = 0;
    bool reset = false;
};

// A game of the original, from where a Driver took it up.
struct EmulatedGame {
    Rules rules;
    GameResult result;
    std::vector<Turn> turns;
    std::int64_t frames = 0;
    std::int64_t misplaced = 0;  // pieces that locked elsewhere than planned, with the board left alone
    std::int64_t lag_frames = 0;
    std::optional<std::int64_t> first_lag_frame;
    std::optional<int> maxout_level;     // on which the score reached 999,999
    std::optional<Overrun> crash_cause;  // of a crash that was foreseen: Confetti or Crash
    std::int64_t dodges = 0;             // pieces that could have crashed the game or begun confetti, and were dodged
    int rebirths = 0;                    // steps from level 255 to 0
};

// Notices a game that has stopped working. A crash may halt the processor, or leave it running in the wrong place.
class Watchdog {
public:
    static constexpr int kPlayFrames = 300;     // the longest wait in a game, for the first piece, is a third of it
    static constexpr int kScreenFrames = 3600;  // the rocket cannot be skipped

    // Call after every frame.
    bool has_hung(const Reading& reading);

private:
    std::array<int, 3> progress_{};
    std::uint16_t frame_counter_ = 0;
    int frames_without_progress_ = 0;
    int frames_halted_ = 0;
};

// Plays the original game through its memory and its pad, game after game. It believes only what it reads, so it may
// start anywhere, and anything may happen between two frames.
class Driver {
public:
    // `rules` have passed check_playable. On PAL nothing is dodged: its frames are longer, and there Select is a cheat.
    Driver(const Player& player, const Rules& rules, std::uint64_t seed, bool dodge_crash = false);

    // Call after every frame. A crash and the line cap are answered with a reset.
    Order drive(const Ram& ram);

    const Rules& rules() const { return rules_; }

    // The game in progress, or else the last one.
    const EmulatedGame& game() const { return game_; }
    const Console& console() const { return console_; }
    bool playing() const { return scorekeeper_.has_value(); }

    // What the last call of drive() met: a new frame of the game, the end of the game, a hang in or out of one.
    bool has_new_frame() const { return new_frame_; }
    bool game_ended() const { return game_ended_; }
    bool hung() const { return hung_; }

    std::optional<Placement> target() const { return playing() ? bot_.target() : std::nullopt; }

private:
    void begin_game(const Console& console);
    void follow(const Reading& reading, bool in_step);
    void keep_turn(Turn turn);
    void foresee(const Trimmings& trimmings);
    void end_game(Ending ending);
    Order reset();
    Buttons steer(const Reading& reading);

    std::unique_ptr<Dodger> dodger_;
    const Player* player_;  // the dodger, if there is one
    Rules rules_;
    std::uint64_t seed_;

    Watchdog watchdog_;
    GameScreen screen_ = GameScreen::Unknown;
    std::optional<std::uint16_t> frame_counter_;
    int frames_on_screen_ = 0;  // counted afresh after a jump in time
    bool resetting_ = false;

    Bot bot_;
    Console console_;
    std::optional<Scorekeeper> scorekeeper_;
    EmulatedGame game_;
    Board expected_board_;
    std::optional<Placement> planned_;
    std::optional<Overrun> threat_;  // from the piece that is being scored

    bool new_frame_ = false;
    bool game_ended_ = false;
    bool hung_ = false;
};

}  // namespace longbar
