#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/random.hpp"
#include "net/cnn_layers.hpp"
#include "net/tensor_file.hpp"

namespace longbar {

struct CnnModel {
    Architecture net;
    std::vector<float> parameters;
    std::string history;  // the commands and data that made it, a line each

    std::span<float> operator[](Slice slice) { return std::span(parameters).subspan(slice.start, slice.size); }
    std::span<const float> operator[](Slice slice) const {
        return std::span(parameters).subspan(slice.start, slice.size);
    }
};

CnnModel random_cnn(const Architecture& net, Random random);

// The network on an input that shows as much or more. The weights of a new plane start at zero.
Result<CnnModel> widened(const CnnModel& model, CnnInput input);

// Tensors are named, shaped and ordered as PyTorch's Conv2d and Linear have them.
TensorFile to_tensor_file(const CnnModel& model);
Result<CnnModel> cnn_from_tensor_file(const TensorFile& file);
Result<CnnModel> parse_cnn(std::string_view bytes);

// By its kind or, for a file from elsewhere, by the names of its tensors.
bool is_cnn(const TensorFile& file);

}  // namespace longbar
