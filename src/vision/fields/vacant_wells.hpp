#pragma once

#include <span>

#include "vision/field_watcher.hpp"
#include "vision/fields/wells.hpp"

namespace longbar {

// What is bright in a well where no field was found. That is enough to see pieces fall, whatever their blocks are like.
FieldView view_of_vacant(const Well& well, std::span<const TimedFrame> frames);

}  // namespace longbar
