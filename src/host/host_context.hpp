#pragma once

#include "host/progress.hpp"
#include "host/thread_pool.hpp"
#include "runs/context.hpp"

namespace longbar {

// The machine's threads, clock, files and MPI. It tells nobody anything: each front end adds that.
class HostContext : public Context {
public:
    // 0 threads means all cores.
    explicit HostContext(int threads = 0) : pool_(threads) {}

    void for_each(std::size_t count, const Task& task) override { pool_.for_each(count, task); }
    int threads() const override { return pool_.threads(); }
    bool stopping() const override { return pool_.stopping(); }

    double seconds() const override { return clock_.seconds(); }
    Result<std::unique_ptr<Cluster>> join_cluster() override;

    Result<std::string> read_player(const std::string& name) override;
    bool has_file(const std::string& path) override;
    Result<std::string> read(const std::string& path, std::size_t max_bytes) override;
    Status check_writable(const std::string& path) override;
    Status write(const std::string& path, std::string_view bytes, std::size_t max_bytes) override;
    void remove(const std::string& path) override;

private:
    ThreadPool pool_;
    Stopwatch clock_;
};

}  // namespace longbar
