#include "window/pace.hpp"

#include <algorithm>
#include <thread>

namespace longbar {

namespace {

using namespace std::chrono_literals;

constexpr auto kLongestRun = 50ms;  // drawing is slow beside playing, so flat out it happens less often
constexpr auto kLongestCatchUp = 50ms;
constexpr double kFastestSpeed = 512;
constexpr double kSlowestSpeed = 1.0 / 16;

}  // namespace

void Pace::apply(Action action) {
    if (action == Action::Pause) paused_ = !paused_;
    if (action == Action::FlatOut) flat_out_ = !flat_out_;
    if (action == Action::Slower && !std::exchange(flat_out_, false)) speed_ = std::max(speed_ / 2, kSlowestSpeed);
    if (action == Action::Faster && !flat_out_) {
        flat_out_ = speed_ >= kFastestSpeed;
        if (!flat_out_) speed_ *= 2;
    }
}

void Pace::slow_to_real_time() {
    flat_out_ = false;
    speed_ = std::min(speed_, 1.0);
}

void Pace::run(const std::function<bool()>& step) {
    if (paused_) return;
    const auto deadline = Clock::now() + kLongestRun;
    for (steps_due_ += speed_; flat_out_ || steps_due_ >= 1; --steps_due_) {
        if (!step() || Clock::now() > deadline) {
            steps_due_ = 0;
            return;
        }
    }
}

void Pace::wait(const Timing& timing) {
    const std::chrono::nanoseconds interval(static_cast<std::int64_t>(1e9 / timing.frames_per_second));
    picture_due_ = std::max(picture_due_, Clock::now() - kLongestCatchUp) + interval;
    std::this_thread::sleep_until(picture_due_);
}

std::string Pace::name() const {
    return paused_ ? "paused" : flat_out_ ? "flat out" : fmt::format("speed {:g}x", speed_);
}

}  // namespace longbar
