#pragma once

#include "dataset/dataset.hpp"
#include "runs/context.hpp"

namespace longbar {

// The games of several files, one after the other. Of a dataset, the held-out games are taken if `held_out_only`.
// The readers' warnings go to the context.
Result<std::vector<GameRecord>> read_all_games(std::span<const std::string> paths, Context& context,
                                               bool held_out_only = false);

// One dataset as it is, or any other files merged and split with the default options.
Result<Dataset> read_dataset(std::span<const std::string> paths, std::uint64_t seed, Context& context);

Status write_dataset(const std::string& path, const Dataset& dataset);

// NumPy's archive: x_train [samples, planes, 20, 20], y_train and game_train [samples], and the same for held_out.
Status write_samples_npz(const std::string& path, const Dataset& dataset, CnnInput input);

}  // namespace longbar
