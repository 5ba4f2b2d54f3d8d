#include "host/thread_pool.hpp"

#include <sched.h>

#include <algorithm>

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
    for (int more = (threads > 0 ? threads : available_cores()) - 1; more > 0; --more) {
        workers_.emplace_back([this] { serve(); });
    }
}

ThreadPool::~ThreadPool() {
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
}

bool ThreadPool::stopping() const { return interrupted(); }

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
    for (std::size_t index = next_++; index < count_; index = next_++) (*task_)(index);
}

}  // namespace longbar
