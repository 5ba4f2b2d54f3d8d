#pragma once

#include <cstddef>
#include <functional>

namespace longbar {

// Runs independent tasks. The engine has no threads of its own: the host hands it an executor that has.
// A task's result must depend on its index alone, so that the thread count never changes an outcome.
class Executor {
public:
    using Task = std::function<void(std::size_t index)>;

    virtual ~Executor() = default;

    // Calls task(0) to task(count - 1), starting them in that order, and returns when all are done.
    virtual void for_each(std::size_t count, const Task& task) {
        for (std::size_t index = 0; index < count; ++index) task(index);
    }

    virtual int threads() const { return 1; }

    // Whether the user has asked to stop. Long tasks look now and then, and return early.
    virtual bool stopping() const { return false; }
};

}  // namespace longbar
