#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "core/executor.hpp"

namespace longbar {

// The cores that this process may use.
int available_cores();

// Runs tasks on `threads` threads, the caller's among them; 0 means all cores. Tasks must not call for_each.
// If one throws, as when memory runs out, the others are asked to stop, and for_each throws the same.
class ThreadPool : public Executor {
public:
    explicit ThreadPool(int threads = 0);
    ~ThreadPool() override;

    void for_each(std::size_t count, const Task& task) override;
    int threads() const override { return static_cast<int>(workers_.size()) + 1; }
    bool stopping() const override;

private:
    void close();
    void serve();
    void take_tasks();

    std::mutex mutex_;
    std::condition_variable changed_;
    const Task* task_ = nullptr;
    std::size_t count_ = 0;
    std::atomic<std::size_t> next_ = 0;
    std::uint64_t batch_ = 0;
    int busy_ = 0;
    bool closing_ = false;
    std::atomic<bool> failed_ = false;
    std::exception_ptr failure_;  // written by the task that set failed_
    std::vector<std::thread> workers_;
};

}  // namespace longbar
