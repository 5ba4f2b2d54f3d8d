#pragma once

#include <algorithm>

namespace longbar {

// When a run saves its work: early on, then half as often each time, down to a steady pace.
class SaveTimer {
public:
    constexpr SaveTimer(double first_seconds, double longest_wait) : due_(first_seconds), longest_wait_(longest_wait) {}

    bool due(double seconds) const { return seconds >= due_; }
    void saved(double seconds) { due_ = std::max(due_, seconds + std::min(seconds, longest_wait_)); }

private:
    double due_;
    double longest_wait_;
};

inline constexpr SaveTimer kSaveOften(0.25, 10);
inline constexpr SaveTimer kSaveSeldom(3, 30);  // for trainers, whose files are large and whose curves cost games

}  // namespace longbar
