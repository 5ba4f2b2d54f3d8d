#pragma once

#include <functional>
#include <string>

#include "train/value_trainer.hpp"

namespace longbar {

// One run of `train value`.
struct ValueJob {
    ValueTraining training;
    std::string out;  // the model; its curve and checkpoint go beside it
    bool resume = false;
    int threads = 0;  // 0 is all cores

    std::string checkpoint_path() const;
    std::string curve_path() const;
};

struct ValueProgress {
    std::int64_t positions = 0;
    double fraction_done = 0;
    CurvePoint last{};  // of the curve; zeros before its first point
};

// Called before every round. False stops the job, which saves its work as at the end.
using ValueWatcher = std::function<bool(const ValueProgress&)>;

// Trains, and writes the model, the curve and the checkpoint every half minute and at the end.
Result<ValueProgress> train_value(const ValueJob& job, const ValueWatcher& watcher);

}  // namespace longbar
