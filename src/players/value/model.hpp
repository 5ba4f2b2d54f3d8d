#pragma once

#include <string_view>

#include "net/value_net.hpp"

namespace longbar {

inline constexpr std::string_view kValueModelKind = "value";
inline constexpr int kValueModelVersion = 2;  // of the file; from 2 on it names its encoding, and is packed

// An encoding fixes what the network is told of a position, and what its outputs mean.
inline constexpr int kNewestEncoding = 2;

struct ValueModel {
    // With all weights 0.
    explicit ValueModel(int input_encoding);

    // Without the record of where it came from.
    TensorFile file() const;

    int encoding;
    ValueNet net;
};

Result<ValueModel> load_value_model(const TensorFile& file);

// A start for training: the same weights where the newest encoding has the same inputs.
ValueModel in_newest_encoding(const ValueModel& model);

}  // namespace longbar
