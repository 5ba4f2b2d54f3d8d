#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

#include "core/executor.hpp"

namespace longbar {

// The processes that share a run, each of which goes through the same steps. This one stands alone; the host has one
// that speaks MPI.
class Cluster {
public:
    virtual ~Cluster() = default;

    virtual int rank() const { return 0; }
    virtual int size() const { return 1; }

    // Every rank calls it with as many bytes, and gets the bitwise or of them all. False if the others are gone.
    virtual bool merge(std::span<std::byte> /*bytes*/) { return true; }

    // Tells the others that this rank has done all its work.
    virtual void finish() {}

    bool leads() const { return rank() == 0; }
};

// The results of task(0) to task(count - 1), which the ranks take in turn, on every rank. None after a stop.
template <class T, class Task>
std::optional<std::vector<T>> share_out(Cluster& cluster, Executor& executor, std::size_t count, const Task& task) {
    static_assert(std::is_trivially_copyable_v<T>);
    const std::size_t first = cluster.rank();
    const std::size_t stride = cluster.size();
    std::vector<T> results(count);
    const std::span<std::byte> bytes = std::as_writable_bytes(std::span(results));
    for (std::byte& byte : bytes) byte = {};
    executor.for_each((count + stride - 1 - first) / stride, [&](std::size_t turn) {
        if (!executor.stopping()) results[first + turn * stride] = task(first + turn * stride);
    });
    if (executor.stopping() || !cluster.merge(bytes)) return std::nullopt;
    return results;
}

}  // namespace longbar
