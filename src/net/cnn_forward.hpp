#pragma once

#include <vector>

#include "net/cnn_model.hpp"

namespace longbar {

// A model laid out for running on one picture at a time. Safe to use from many threads at once.
class CnnForward {
public:
    explicit CnnForward(const CnnModel& model);

    const Architecture& net() const { return net_; }

    // Before the softmax. Instruction sets round differently, so they agree to about six digits.
    PerAction logits(const CnnPicture& picture) const;

private:
    // Filters go in groups of a fixed width, the last filled up with zeros: [group][value of the window][filter].
    struct Packed {
        std::vector<float> storage;
        std::size_t first = 0;  // where the weights start on a cache line, if the storage has not been copied
        std::vector<float> bias;
        std::vector<float> place;
    };

    Architecture net_;
    std::vector<Packed> packed_;
    std::size_t widest_ = 0;
};

}  // namespace longbar
