#pragma once

#include <algorithm>

#include "host/progress.hpp"

namespace longbar {

// When a trainer saves its work: after three seconds, then ever less often, and at last every half minute.
class SaveTimer {
public:
    bool due() const { return clock_.seconds() >= due_; }
    void saved() { due_ = clock_.seconds() + std::min(clock_.seconds(), 30.0); }

private:
    Stopwatch clock_;
    double due_ = 3;
};

}  // namespace longbar
