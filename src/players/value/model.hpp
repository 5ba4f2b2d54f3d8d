#pragma once

#include <optional>
#include <string_view>

#include "core/situation.hpp"
#include "net/value_net.hpp"

namespace longbar {

inline constexpr std::string_view kValueModelKind = "value";
inline constexpr int kValueModelVersion = 3;  // of the file. From 2 on it is packed; from 3 on it may have a forecaster

// An encoding fixes what the network is told of a position, and what its outputs mean. Encoding 2 adds the hard speeds,
// and 3 the misdrops.
inline constexpr int kSteadyEncoding = 2;
inline constexpr int kNewestEncoding = 3;

struct ValueModel {
    // With all weights 0.
    explicit ValueModel(int input_encoding);

    // Without the record of where it came from.
    TensorFile file() const;

    bool knows_misdrops() const { return encoding > kSteadyEncoding; }

    int encoding;
    ValueNet net;
    std::optional<ValueNet> forecaster;  // see Window
};

Result<ValueModel> load_value_model(const TensorFile& file);

// A model that knows of no misdrops plays as if there were none.
inline Situation as_known_to(const ValueModel& model, Situation situation) {
    if (!model.knows_misdrops()) situation.rules.limits.misdrops = 0;
    return situation;
}

}  // namespace longbar
