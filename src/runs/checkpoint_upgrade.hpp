#pragma once

#include "net/tensor_file.hpp"

namespace longbar {

// In version 1, a checkpoint of arena or evolve held its rules and its start as a sentence. This makes settings of it.
Status upgrade_from_version_1(TensorFile& checkpoint);

}  // namespace longbar
