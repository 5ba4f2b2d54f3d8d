#pragma once

#include "train/value/trainer.hpp"

namespace longbar {

TensorFile checkpoint_of(const ValueTraining& training, const ValueRun& run);

// Refuses the checkpoint of a run with other settings.
Result<ValueRun> run_in(const TensorFile& checkpoint, const ValueTraining& training);

}  // namespace longbar
