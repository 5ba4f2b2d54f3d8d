#pragma once

#include <string>

#include "net/cnn_model.hpp"

namespace longbar {

// An ONNX file (IR 8, opset 13) from "picture" [N, planes, 20, 20] to "logits" and "probabilities" [N, 44].
Result<std::string> format_onnx(const CnnModel& model);

}  // namespace longbar
