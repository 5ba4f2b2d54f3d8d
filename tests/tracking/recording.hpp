#pragma once

#include <functional>
#include <vector>

#include "support/played_game.hpp"
#include "tracking/players/follower.hpp"

// Recordings without pixels: what a faultless reader would make of each frame, for a test to cut and spoil.
namespace longbar {

using FieldReadings = std::vector<FieldReading>;

// How a game is played.
struct Style {
    Rules rules;
    GameStart start;
    std::size_t pieces = 60;
    bool tops_out = false;  // after those pieces; otherwise it ends just after the last has locked
    bool pushes_down = false;
};

PlayedGame styled_game(const Style& style, std::uint64_t seed);
const PlayedGame& steady_game();  // 60 pieces at level 18

FieldReading reading_of(const Scene& scene);

// Scenes in a row, 60 to the second, and the turns that lock in them.
class Recording {
public:
    Recording& play(const PlayedGame& game, std::size_t from = 0, std::size_t to = SIZE_MAX);
    Recording& hold(const FieldReading& reading, double seconds);
    Recording& pause(double seconds);
    Recording& curtain();
    Recording& menu(double seconds);
    Recording& replay(double from, double to, int slowness = 1);

    // Changes the readings between two times.
    Recording& spoil(double from, double to, const std::function<void(FieldReading&)>& change);

    double seconds() const { return static_cast<double>(frames_.size()) / 60; }

    // As a camera of this rate takes them. `speed` below 1 slows the game down.
    FieldReadings filmed(double rate = 60, double speed = 1) const;

    // A list for each game; one that is played on after a cut stays one.
    std::vector<std::vector<Turn>> games;
    std::vector<Turn> cut_out;  // their locks were not shown, though they can sometimes be deduced

private:
    FieldReadings frames_;
    const PlayedGame* playing_ = nullptr;
    std::size_t played_to_ = 0;
    Random random_{1};
};

Followed followed(const FieldReadings& readings);

// How the games that were read compare with the true ones.
struct Tally {
    int placements = 0;
    int found = 0;  // in the right game
    int wrong = 0;
    int counters = 0;  // that were read, of three a placement
    int wrong_counters = 0;
    int wrong_next = 0;
    int lost_in_silence = 0;  // in no unread part
};

Tally tally(const Recording& recording, const Followed& read);

// Ten games or more at all kinds of level, with menus, top-outs, resets, pauses, cuts, replays and banners.
Recording evening(std::uint64_t seed);

}  // namespace longbar
