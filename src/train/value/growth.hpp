#pragma once

#include "players/value/model.hpp"

// Starts for the parts of a model that it has yet to learn.
namespace longbar {

// A model of encoding 1 in encoding 2, and any other as it is.
ValueModel without_first_encoding(ValueModel model);

// Sets the weights for hard speeds, and for the lines before them, from those for the hardest easy speed.
void start_hard_speeds(ValueModel& model);

// Adds weights for misdrops, which start as those for steady hands.
ValueModel with_misdrops(const ValueModel& model);

}  // namespace longbar
