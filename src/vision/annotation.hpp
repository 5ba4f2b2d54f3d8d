#pragma once

#include <span>

#include "vision/still.hpp"

namespace longbar {

// The frame with the grids and panels outlined, a dot on each block that was read, and the readings in words.
Picture annotated(const Frame& frame, std::span<const StillField> fields);

}  // namespace longbar
