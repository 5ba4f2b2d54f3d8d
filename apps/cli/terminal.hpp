#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "draw/scene.hpp"
#include "host/terminal.hpp"

namespace longbar::cli {

// Whether stdout is a terminal that can be drawn on.
bool has_terminal();

// Whether stdout takes colours: a terminal, and NO_COLOR is not set.
bool has_colour();

// The field in its frame, with the next piece, the counters and `notes` beside it: one string a line.
std::vector<std::string> draw_scene(const Scene& scene, int height, const std::vector<std::string>& notes, bool colour);

// Shows a game in place on the terminal and paces it. Keys: + and - for the speed, space to pause, q to stop.
class LiveView {
public:
    // A speed of 1 is `steps_per_second`, and 0 is flat out.
    LiveView(double steps_per_second, double speed, int height);
    ~LiveView();
    LiveView(const LiveView&) = delete;
    LiveView& operator=(const LiveView&) = delete;

    // Call after each step of the game. Sleeps as the speed demands, and says whether a picture is due.
    bool pace();
    void show(const Scene& scene, std::vector<std::string> notes);
    bool quit() const { return quit_; }

private:
    using Clock = std::chrono::steady_clock;

    void read_keys();

    double steps_per_second_;
    double speed_;
    int height_;
    Clock::time_point step_due_ = Clock::now();
    Clock::time_point picture_due_ = Clock::now();
    KeyReader keys_;
    int lines_drawn_ = 0;
    bool paused_ = false;
    bool pause_shown_ = false;
    bool quit_ = false;
};

}  // namespace longbar::cli
