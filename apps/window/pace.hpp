#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "window/window.hpp"

namespace longbar {

// Deals the steps of a game out to the pictures of a window, which come at the NES's own rate.
class Pace {
public:
    // A speed of 1 is `steps_per_second`, and 0 is flat out.
    explicit Pace(double steps_per_second = kFramesPerSecond, double speed = 1)
        : steps_per_picture_(steps_per_second / kFramesPerSecond),
          speed_(speed > 0 ? speed : 1),
          flat_out_(speed == 0) {}

    // Pause, Faster, Slower and FlatOut; other actions pass.
    void apply(Action action);

    // Runs the steps that are due before the next picture, as far as there is time, or until one returns false.
    void run(const std::function<bool()>& step);

    // Sleeps until the next picture is due.
    void wait();

    bool paused() const { return paused_; }
    bool flat_out() const { return flat_out_; }
    double speed() const { return speed_; }
    std::string name() const;

private:
    using Clock = std::chrono::steady_clock;

    double steps_per_picture_;
    double speed_;
    bool flat_out_;
    bool paused_ = false;
    double steps_due_ = 0;
    Clock::time_point picture_due_ = Clock::now();
};

}  // namespace longbar
