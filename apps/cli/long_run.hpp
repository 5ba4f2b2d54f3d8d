#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "arena/checkpoint.hpp"
#include "core/ranks.hpp"
#include "game_flags.hpp"
#include "host/progress.hpp"
#include "host/thread_pool.hpp"

namespace longbar::cli {

// What evolve, arena and lifespan share: threads, MPI ranks, a status line, and a checkpoint to go on from.
// Every rank makes the same calls in the same order; only the leading one reads, writes and prints.
class LongRun {
public:
    Flags flags();

    // Starts the threads and joins the ranks. Without --checkpoint, `default_checkpoint` is used; if that is empty too,
    // there is none, unless the run is resumed or has several ranks: then it has a passing one in the current folder.
    Status begin(RunIdentity identity, const std::string& default_checkpoint = "");

    // Checks that the checkpoint can be written, and with --resume hands it to `restore` on every rank.
    Status resume(const std::function<Status(StateReader&)>& restore);

    bool leads() const { return ranks_->leads(); }
    bool has_checkpoint() const { return !checkpoint_.empty(); }
    const std::string& checkpoint() const { return checkpoint_; }
    Ranks& ranks() { return *ranks_; }
    Executor& executor() { return *pool_; }

    // The threads of all ranks.
    int workers() const { return workers_; }

    double seconds() const { return progress_->seconds(); }
    void show(std::string_view status, double fraction_done = 0);
    void warn(std::string_view warning);

    // Whether work may go on: not once the time is up on any rank, and not after a stop.
    bool goes_on(std::optional<double> seconds = {});
    void stop() { stopped_ = true; }

    // True now and then, on the leading rank: at first often, later every ten seconds.
    bool save_due();
    Status save(const std::function<void(StateWriter&)>& write);

    // Call last. After a stop it is an error that says how to go on; `kept` names what else was saved.
    Status finish(const std::string& kept = "");

private:
    std::int64_t total_of(std::int64_t own);

    int threads_ = 0;
    std::string checkpoint_;
    bool resume_ = false;

    RunIdentity identity_;
    bool passing_checkpoint_ = false;
    std::unique_ptr<Ranks> ranks_;
    std::optional<ThreadPool> pool_;
    std::optional<Progress> progress_;
    int workers_ = 1;
    double save_due_ = 0;
    bool stopped_ = false;
};

// What the run of these players is known by, but for the settings that the command adds.
RunIdentity identity_of(std::string command, std::span<const NamedPlayer> players, const GameFlags& game);

}  // namespace longbar::cli
