#include "host/thread_pool.hpp"

#include <fmt/format.h>
#include <sched.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "host/interrupt.hpp"

namespace longbar {

int available_cores() {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

ThreadPool::ThreadPool(int threads) {
    const int wanted = threads > 0 ? threads : available_cores();
    try {
        while (std::ssize(workers_) + 1 < wanted) workers_.emplace_back([this] { serve(); });
    } catch (const std::exception& error) {
        close();
        throw std::runtime_error(fmt::format("cannot start {} threads: {}; try fewer --threads", wanted, error.what()));
    }
}

ThreadPool::~ThreadPool() { close(); }

void ThreadPool::close() {
    {
        const std::lock_guard lock(mutex_);
        closing_ = true;
    }
    changed_.notify_all();
    for (std::thread& worker : workers_) worker.join();
}

void ThreadPool::for_each(std::size_t count, const Task& task) {
    std::unique_lock lock(mutex_);
    task_ = &task;
    count_ = count;
    next_ = 0;
    ++batch_;
    lock.unlock();
    changed_.notify_all();
    take_tasks();
    lock.lock();
    changed_.wait(lock, [this] { return busy_ == 0; });
    task_ = nullptr;
    if (failed_.exchange(false)) std::rethrow_exception(std::exchange(failure_, nullptr));
}

bool ThreadPool::stopping() const { return failed_ || interrupted(); }

void ThreadPool::serve() {
    std::unique_lock lock(mutex_);
    for (std::uint64_t served = 0;; served = batch_) {
        changed_.wait(lock, [&] { return closing_ || (task_ != nullptr && batch_ != served); });
        if (closing_) return;
        ++busy_;
        lock.unlock();
        take_tasks();
        lock.lock();
        if (--busy_ == 0) changed_.notify_all();
    }
}

void ThreadPool::take_tasks() {
    try {
        for (std::size_t index = next_++; index < count_ && !failed_; index = next_++) (*task_)(index);
    } catch (...) {
        if (!failed_.exchange(true)) failure_ = std::current_exception();
    }
}

}  // namespace longbar
