#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "window/window.hpp"

namespace longbar {

// Deals the frames of a game out to the pictures of a window, which come at the NES's own rate.
class Pace {
public:
    // Times real time; 0 is flat out.
    explicit Pace(double speed = 1) : speed_(speed > 0 ? speed : 1), flat_out_(speed == 0) {}

    // Pause, Faster, Slower and FlatOut; other actions pass.
    void apply(Action action);
    void slow_to_real_time();

    // Runs the steps that are due before the next picture, as far as there is time, or until one returns false.
    void run(const std::function<bool()>& step);

    // Sleeps until the next picture is due.
    void wait(const Timing& timing);

    bool paused() const { return paused_; }
    bool flat_out() const { return flat_out_; }
    std::string name() const;

private:
    using Clock = std::chrono::steady_clock;

    double speed_;
    bool flat_out_;
    bool paused_ = false;
    double steps_due_ = 0;
    Clock::time_point picture_due_ = Clock::now();
};

}  // namespace longbar
