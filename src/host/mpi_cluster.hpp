#pragma once

#include <memory>

#include "core/cluster.hpp"
#include "core/result.hpp"

namespace longbar {

// How many processes mpirun or srun has started; 1 without them.
int launched_ranks();

// The ranks that were launched together, or else this process alone, which never touches MPI. Call it once.
Result<std::unique_ptr<Cluster>> join_cluster();

}  // namespace longbar
