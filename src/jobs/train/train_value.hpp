#pragma once

#include "api/flags.hpp"
#include "api/json_fwd.hpp"
#include "train/value/trainer.hpp"

namespace longbar::jobs {

// A value network, by self-play.
struct TrainValueRequest {
    ValueTraining training;
    std::string rule_set = "nes";
    std::string lessons;
    bool hard_only = false;
    std::string out;  // the model; its curve goes beside it
    Checkpointing checkpointing;

    api::Flags flags();
    Status check_usage() const;
};

struct TrainedValue {
    std::string out;
    std::int64_t positions = 0;
    CurvePoint last{};
    Rules curve_rules;
};

// Writes the model, the curve and the checkpoint now and then, and at the end. A stop saves them too, and is an error.
Result<TrainedValue> train_value(TrainValueRequest request, Context& context);

api::Json json_of(const TrainedValue& trained);

}  // namespace longbar::jobs
