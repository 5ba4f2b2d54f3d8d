#include "host/mpi_cluster.hpp"

#include <cstdlib>

#include "core/text.hpp"

#ifdef LONGBAR_MPI
#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <thread>
#include <vector>

#include "host/interrupt.hpp"
#endif

namespace longbar {

#ifdef LONGBAR_MPI
namespace {

// A rank that ends without finish() never finalises, which makes mpirun end the others too.
class MpiCluster : public Cluster {
public:
    MpiCluster() {
        int provided = 0;
        MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
        MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
        MPI_Comm_size(MPI_COMM_WORLD, &size_);
    }

    int rank() const override { return rank_; }
    int size() const override { return size_; }
    void finish() override { MPI_Finalize(); }

    // It polls, since a blocking call would spin, and would not hear the signal that mpirun sends when a rank is lost.
    bool merge(std::span<std::byte> bytes) override {
        constexpr int kPollsBeforeSleeping = 200;
        buffer_.assign(bytes.begin(), bytes.end());
        MPI_Request request = MPI_REQUEST_NULL;
        int status = MPI_Iallreduce(MPI_IN_PLACE, buffer_.data(), static_cast<int>(buffer_.size()), MPI_BYTE, MPI_BOR,
                                    MPI_COMM_WORLD, &request);
        int done = 0;
        for (std::int64_t polls = 0; status == MPI_SUCCESS && done == 0 && !interrupted(); ++polls) {
            if (polls > kPollsBeforeSleeping) std::this_thread::sleep_for(std::chrono::microseconds(100));
            status = MPI_Test(&request, &done, MPI_STATUS_IGNORE);
        }
        if (status != MPI_SUCCESS || done == 0) return false;
        std::ranges::copy(buffer_, bytes.begin());
        return true;
    }

private:
    int rank_ = 0;
    int size_ = 1;
    std::vector<std::byte> buffer_;  // it outlives a call that was given up
};

}  // namespace
#endif

int launched_ranks() {
    for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
        const char* size = std::getenv(name);
        if (size != nullptr) return static_cast<int>(parse_integer(size).value_or(1));
    }
    return 1;
}

Result<std::unique_ptr<Cluster>> join_cluster() {
    if (launched_ranks() <= 1) return std::make_unique<Cluster>();
#ifdef LONGBAR_MPI
    auto cluster = std::make_unique<MpiCluster>();
    if (cluster->size() == launched_ranks()) return cluster;
    return fail("{} ranks were launched, but MPI sees {}; expected the launcher of the MPI that Longbar was built with",
                launched_ranks(), cluster->size());
#else
    return fail("this build cannot run on several ranks; install libopenmpi-dev and configure with -DLONGBAR_MPI=ON");
#endif
}

}  // namespace longbar
