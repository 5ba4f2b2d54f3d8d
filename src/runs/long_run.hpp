#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "runs/checkpoint.hpp"
#include "runs/context.hpp"
#include "runs/save_timer.hpp"

namespace longbar {

// What the user says of a run's checkpoint.
struct Checkpointing {
    std::string path;
    bool resume = false;
    bool restart = false;

    // By default, that of a run with a result goes beside it.
    Checkpointing beside(const std::string& result) const {
        return {path.empty() ? result + ".checkpoint" : path, resume, restart};
    }

    Status check_usage() const;

    // Whether a run may write there. It replaces only a checkpoint, and an unfinished run's only if it is told to.
    Status check_place(Context& context) const;
};

// What all long runs share: a checkpoint to go on from, the times to save it, and stopping in good order.
// Every rank of a cluster makes the same calls in the same order; only the leading one reads, writes and shows.
class LongRun {
public:
    // For this process alone.
    LongRun(Context& context, Checkpointing checkpointing, SaveTimer timer);

    // Shared with the processes that were launched together. Without a path there is no checkpoint, unless the run is
    // resumed or has several ranks: then it has a passing one, named after the command.
    static Result<LongRun> shared(Context& context, Checkpointing checkpointing, std::string_view command);

    // Checks the checkpoint's place. If the run is resumed, hands it to `restore` on every rank.
    Status resume(const std::function<Status(const TensorFile&)>& restore);
    Status resume(const RunIdentity& identity, const std::function<Status(StateReader&)>& restore);

    bool leads() const { return cluster_->leads(); }
    const std::string& checkpoint() const { return checkpointing_.path; }
    Cluster& cluster() { return *cluster_; }
    Context& context() { return *context_; }

    // The threads of all ranks.
    int workers() const { return workers_; }

    // Since it was started or resumed.
    double seconds() const { return context_->seconds() - started_; }
    void show(std::string_view status, double fraction_done);

    // Whether work may go on: not once the time is up on any rank, and not after a stop.
    bool goes_on(std::optional<double> seconds = {});
    void stop() { stopped_ = true; }

    // Call before the last save. Unless the run was stopped, that checkpoint says that it is finished.
    void end_work() { finished_ = !stopped_; }

    bool save_due() const { return leads() && timer_.due(seconds()); }
    Status save(TensorFile checkpoint_file);
    Status save(const RunIdentity& identity, const std::function<void(StateWriter&)>& write);

    // Call last. After a stop it is an error that says how to go on; `kept` names what else was saved.
    Status finish(const std::string& kept = "");

private:
    std::int64_t total_of(std::int64_t own);

    Context* context_;
    Checkpointing checkpointing_;
    SaveTimer timer_;
    std::unique_ptr<Cluster> cluster_ = std::make_unique<Cluster>();
    double started_;
    int workers_;
    bool passing_checkpoint_ = false;
    bool stopped_ = false;
    bool finished_ = false;
};

}  // namespace longbar
