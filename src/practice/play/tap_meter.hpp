#pragma once

#include <optional>

#include "nes/console.hpp"

namespace longbar {

// Counts the taps of each piece: its longest run of them towards one side.
class TapMeter {
public:
    struct Run {
        int taps = 0;
        double first = 0;  // in seconds
        double last = 0;

        std::optional<double> hz() const;
    };

    // After each frame. `shift_seconds` is when Left or Right last went down, which is finer than frames are.
    void watch(const Console& before, const Console& after, double shift_seconds);

    // The falling piece's; until that is tapped, that of the last piece that was.
    const Run& latest() const { return shown_; }

    // Over the runs of three taps or more; shorter ones say little.
    std::optional<double> mean_hz() const;
    std::optional<double> best_hz() const { return best_hz_; }

    // All that reached the console.
    std::int64_t taps() const { return taps_; }

private:
    void end_run();

    Run run_;
    Buttons side_ = 0;
    Run shown_;
    bool shows_this_piece_ = false;
    Run total_{.taps = 1};  // the counted runs, end to end
    std::optional<double> best_hz_;
    std::int64_t taps_ = 0;
};

}  // namespace longbar
