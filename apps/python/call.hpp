#pragma once

#include <condition_variable>
#include <future>
#include <mutex>

#include "binding.hpp"
#include "host/host_context.hpp"

namespace longbar::python {

// One call from Python into a use case. The work runs on other threads without the GIL, while the caller's thread
// watches for Ctrl-C and answers for the players that are written in Python.
//
// In an arena, such a player's games are played together, by the caller's thread. In the other use cases each task has
// a thread, which waits while its position is rated; once all of them wait, Python is given their positions as one
// batch.
class Call : public HostContext {
public:
    // `progress` is None, or is called now and then with a status and the fraction done. `batch` is the arena's.
    explicit Call(int threads, nb::handle progress = nb::none(), std::size_t batch = 1)
        : HostContext(threads), progress_(progress), batch_(batch) {}

    // Returns the work's value, or raises its error, an interrupt, or what a Python player raised.
    template <class Work>
    auto run(Work work) {
        std::optional<decltype(work())> result;
        wait_for([&] { result = work(); });
        return value_of(*std::move(result));
    }

    // `rater` takes Positions and returns an array with a number for each move.
    std::unique_ptr<Player> player_for(nb::object rater);

    void for_each(std::size_t count, const Task& task) override;
    bool stopping() const override { return stopped_ || HostContext::stopping(); }
    void show(std::string_view status, double fraction_done) override;
    void warn(std::string_view warning) override;
    Result<std::unique_ptr<Cluster>> join_cluster() override { return std::make_unique<Cluster>(); }
    Result<std::unique_ptr<Player>> start_player(const std::string& command) override;

private:
    class PythonPlayer;
    struct Question;

    void wait_for(const std::function<void()>& work);
    void serve();
    void look_up();
    void unless_stopped(const std::function<void()>& step);
    void on_callers_thread(const std::function<void()>& job);
    void ask(Question& question);
    bool is_batch_full() const;
    static void answer(std::span<Question* const> batch);

    nb::handle progress_;
    std::size_t batch_;
    double looked_up_at_ = 0;  // on the caller's thread

    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<Question*> waiting_;
    std::optional<std::packaged_task<void()>> job_;
    std::string status_;
    double fraction_done_ = 0;
    std::size_t unfinished_tasks_ = 1;  // outside for_each, the work itself
    bool done_ = false;
    std::atomic<bool> stopped_ = false;
    std::exception_ptr failure_;  // on the caller's thread
    std::vector<std::string> warnings_;
};

}  // namespace longbar::python
